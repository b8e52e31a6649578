#pragma once

#include <layoutbench/detail/run.hpp>
#include <layoutbench/patterns/reduction.hpp>

namespace layoutbench {
namespace detail {

struct ReduceRows {
  static constexpr Pattern pattern = Pattern::reduce_rows;

  static Schedule default_for(const Facts& job) {
    // Interleaved rows, or elements too wide to stage.
    if (!applies(Schedule::tiles, job)) return Schedule::lines;
    // Finding a row costs a tile more than a thread spends on a line. Pitched rows crowd into few
    // sets of the L1 cache, so there neighbouring lanes take each sector at once.
    if (!job.solid && job.extents.planes.uniform && job.longest_row_bytes() <= line_bytes) {
      return job.strided ? Schedule(Schedule::lanes, 2) : Schedule::thread;
    }
    return Schedule::tiles;  // equal work on any row lengths
  }

  static Index result_count(const Extents& extents) { return extents.rows.count; }

  template <class Source, class Op, class Out>
  static void check(const Stream& stream, const Source& source, const Op&, Out* out) {
    check_totals<Source, Op, Out>();
    check_source(source, stream, out);
    require_list(out, result_count(lead_of(source).extents), "out", stream);
  }

  /// `textbook` adds a row from left to right.
  template <class Source, class Op, class Out>
  static void on_cpu(Variant variant, const Source& source, const Op& op, Out* out) {
    cpu::each_row(lead_of(source).extents, variant, [&](RowId id, Index leaf, Index size) {
      const auto at = [&](Index column) { return cursor_at(source, id, column); };
      out[leaf] = static_cast<Out>(cpu::fold<TotalOf<Op, Out>>(variant, size, op, at));
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// Writes one result per row to `out`, a pointer to device memory. The same array, reduction and
/// schedule give the same bits on every run.
template <class Array, class Op, class Out>
void reduce_rows(Schedule schedule, const Array& array, const Op& op, Out* out,
                 const Stream& stream = {}, Where where = Where::here()) {
  detail::called_from(
      where, [&] { detail::run<detail::ReduceRows>(schedule, stream, array.view(), op, out); });
}
template <class Array, class Op, class Out>
void reduce_rows(const Array& array, const Op& op, Out* out, const Stream& stream = {},
                 Where where = Where::here()) {
  layoutbench::reduce_rows(Schedule(), array, op, out, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
