#pragma once

#include <layoutbench/detail/run.hpp>

namespace layoutbench {
namespace detail {

struct ForRows {
  static constexpr Pattern pattern = Pattern::for_rows;

  static Schedule default_for(const Facts& job) {
    // Interleaved rows are made for a thread each, and huge elements are read where they lie.
    if (!applies(Schedule::tiles, job)) return Schedule::thread;
    if (job.element_bytes >= 4) return Schedule::tiles;  // staging pays for whole words
    // A thread for each string is enough, unless some are long or planes hold unequal numbers.
    if (job.extents.planes.uniform && job.longest_row_bytes() <= line_bytes)
      return Schedule::thread;
    return job.takes_windows ? Schedule::windows : Schedule::tiles;
  }

  template <class T, int Rank, class Mapping, class Op, class Out>
  static void check(const Stream& stream, const View<T, Rank, Mapping>& view, const Op&, Out* out) {
    check_source(view, stream, out);
    require_list(out, view.rows(), "out", stream);
  }

  template <class ViewType, class Op, class Out>
  static void on_cpu(Variant variant, const ViewType& view, const Op& op, Out* out) {
    cpu::each_row(view.extents, variant, [&](RowId id, Index leaf, Index size) {
      out[leaf] = op(row_of(view, id, size));
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// `out[r] = op(row)`, where `row` has `size()` and a read-only `[]`. One thread takes a whole row,
/// unless `op` also has `overlap()`, `identity()` and `combine(a, b)`: then a row may be cut into
/// windows, each reaching `overlap()` elements into the next, and their results are combined. Once
/// an optional `is_final(result)` says that no other can change it, the rest may be skipped.
template <class Array, class Op, class Out>
void for_rows(Schedule schedule, const Array& array, const Op& op, Out* out,
              const Stream& stream = {}, Where where = Where::here()) {
  detail::called_from(
      where, [&] { detail::run<detail::ForRows>(schedule, stream, array.view(), op, out); });
}
template <class Array, class Op, class Out>
void for_rows(const Array& array, const Op& op, Out* out, const Stream& stream = {},
              Where where = Where::here()) {
  layoutbench::for_rows(Schedule(), array, op, out, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
