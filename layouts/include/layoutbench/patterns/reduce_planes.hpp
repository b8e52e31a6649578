#pragma once

#include <layoutbench/detail/run.hpp>
#include <layoutbench/patterns/reduction.hpp>

namespace layoutbench {
namespace detail {

struct ReducePlanes {
  static constexpr Pattern pattern = Pattern::reduce_planes;

  /// Bands do equal work on any plane sizes.
  static Schedule default_for(const Facts& job) {
    return applies(Schedule::bands, job) ? Schedule::bands : Schedule::thread;
  }

  static Index result_count(const Extents& extents) {
    return extents.planes.count * extents.rows.max_size;
  }

  template <class Source, class Op, class Out>
  static void check(const Stream& stream, const Source& source, const Op&, Out* out) {
    static_assert(Lead<Source>::rank == 3, "a rank-2 array has no planes: use reduce_columns");
    const Extents& extents = lead_of(source).extents;
    check_totals<Source, Op, Out>();
    check_source(source, stream, out);
    if (!extents.rows.uniform) refuse("reduce_planes needs rows of one width");
    require_list(out, result_count(extents), "out", stream);
  }

  template <class Source, class Op, class Out>
  static void on_cpu(Variant variant, const Source& source, const Op& op, Out* out) {
    using Total = TotalOf<Op, Out>;
    const Extents& extents = lead_of(source).extents;
    const Index width = extents.rows.max_size;
    const Index grain = divide_up(cpu::grain, larger<Index>(extents.planes.max_size, 1));
    parallel_for(result_count(extents), grain, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) {
        const Index plane = i / width;
        const auto at = [&](Index row) { return cursor_at(source, {plane, row}, i % width); };
        out[i] = static_cast<Out>(cpu::fold<Total>(variant, extents.planes.size(plane), op, at));
      }
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// Reduces each plane's rows, which all have one width, to one row: `out[plane * width + column]`.
/// An empty plane gives the identity. An array with no rows has no width, and gives nothing.
template <class Array, class Op, class Out>
void reduce_planes(Schedule schedule, const Array& array, const Op& op, Out* out,
                   const Stream& stream = {}, Where where = Where::here()) {
  detail::called_from(
      where, [&] { detail::run<detail::ReducePlanes>(schedule, stream, array.view(), op, out); });
}
template <class Array, class Op, class Out>
void reduce_planes(const Array& array, const Op& op, Out* out, const Stream& stream = {},
                   Where where = Where::here()) {
  layoutbench::reduce_planes(Schedule(), array, op, out, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
