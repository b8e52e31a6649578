#pragma once

#include <layoutbench/detail/run.hpp>
#include <layoutbench/patterns/reduction.hpp>

namespace layoutbench {
namespace detail {

struct ReduceColumns {
  static constexpr Pattern pattern = Pattern::reduce_columns;

  static Schedule default_for(const Facts& job) {
    // A column this short is over before threads could share it.
    return job.extents.rows.count <= warp_lanes ? Schedule::thread : Schedule::lines;
  }

  static Index result_count(const Extents& extents) { return extents.rows.max_size; }

  template <class Source, class Op, class Out>
  static void check(const Stream& stream, const Source& source, const Op&, Out* out) {
    check_totals<Source, Op, Out>();
    check_source(source, stream, out);
    require_rectangular(lead_of(source).extents, name_of(pattern));
    require_list(out, result_count(lead_of(source).extents), "out", stream);
  }

  /// `textbook` walks down one column at a time; `tuned` takes a band of columns through each row.
  template <class Source, class Op, class Out>
  static void on_cpu(Variant variant, const Source& source, const Op& op, Out* out) {
    using ViewType = Lead<Source>;
    const ViewType& view = lead_of(source);
    struct Column {
      TotalOf<Op, Out> total;
    };
    using Band = std::vector<Column>;
    const auto combine = [&](Band a, const Band& b) {
      for (Index i = 0; i < a.size(); ++i) a[i].total = op.combine(a[i].total, b[i].total);
      return a;
    };
    const Index columns = result_count(view.extents);
    const bool tuned = variant == Variant::tuned;
    const Index width =
        tuned && ViewType::Mapping::contiguous_rows ? divide_up(columns, thread_count()) : 1;
    parallel_for(columns, width, [&](Index first, Index last) {
      const auto fold = [&](Index leaf, Index end) {
        Band band(last - first, Column{static_cast<TotalOf<Op, Out>>(op.identity())});
        for (; leaf < end; ++leaf) {
          const RowId id = view.extents.template row_id<ViewType::rank>(leaf);
          for (Index i = 0; i < band.size(); ++i) {
            band[i].total = op.combine(band[i].total, cursor_at(source, id, first + i).map(op));
          }
        }
        return band;
      };
      const Band band =
          tuned ? cpu::fold_in_blocks(0, view.rows(), fold, combine) : fold(0, view.rows());
      for (Index i = 0; i < band.size(); ++i) out[first + i] = static_cast<Out>(band[i].total);
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// Writes one result per column of a rectangular array.
template <class Array, class Op, class Out>
void reduce_columns(Schedule schedule, const Array& array, const Op& op, Out* out,
                    const Stream& stream = {}, Where where = Where::here()) {
  detail::called_from(
      where, [&] { detail::run<detail::ReduceColumns>(schedule, stream, array.view(), op, out); });
}
template <class Array, class Op, class Out>
void reduce_columns(const Array& array, const Op& op, Out* out, const Stream& stream = {},
                    Where where = Where::here()) {
  layoutbench::reduce_columns(Schedule(), array, op, out, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
