#pragma once

#include <layoutbench/detail/run.hpp>
#include <layoutbench/patterns/reduction.hpp>

namespace layoutbench {
namespace detail {

/// The default of the patterns that write each element once they have seen its row.
inline Schedule default_for_sweeps(const Facts& job) {
  if (!applies(Schedule::tiles, job))  // too wide to stage
    return job.contiguous_rows ? Schedule::lanes : Schedule::thread;
  // Interleaved rows are made for a thread each, if they are more than they are long, and not cut.
  const Index longest = job.extents.rows.max_size;
  const bool is_tall =
      longest <= smaller<Index>(job.extents.rows.count, tile_elements(job.element_bytes));
  return !job.contiguous_rows && is_tall ? Schedule::thread : Schedule::tiles;
}

struct ScanRows {
  static constexpr Pattern pattern = Pattern::scan_rows;

  static Schedule default_for(const Facts& job) { return default_for_sweeps(job); }

  template <class Source, class Op, class Out>
  static void check(const Stream& stream, const Source& source, const Op&, const Out& out, Scan) {
    static_assert(std::is_same_v<typename Lead<Source>::Mapping, typename Out::Mapping> &&
                      Lead<Source>::rank == Out::rank,
                  "scan_rows takes two arrays of one layout and rank: make out with like<T>(in)");
    check_totals<Source, Op, IdentityOf<Op>>();
    check_totals<Source, Op, typename Out::Element>();
    check_source(source, stream);
    check_source(out, stream);
    require_same_shape(lead_of(source).extents, out.extents, name_of(pattern));
  }

  /// `textbook` adds a row from left to right.
  template <class Source, class Op, class Out>
  static void on_cpu(Variant variant, const Source& source, const Op& op, const Out& out,
                     Scan scan) {
    using Total = IdentityOf<Op>;
    cpu::each_row(out.extents, variant, [&](RowId id, Index, Index size) {
      const Index part = variant == Variant::tuned ? cpu::scan_part_size(size) : size;
      Total before = op.identity();
      for (Index first = 0; first < size; first += part) {
        before = op.combine(before, scan_part(source, out, id, first, smaller(first + part, size),
                                              op, scan == Scan::exclusive, &before));
      }
    });
  }
};

}  // namespace detail

inline namespace LB_PATTERNS {

/// Sets each element of `out` to the reduction of its row of `in` so far. `op.combine` need not
/// commute: its first argument is the earlier one. The arrays have one shape and layout, and may be
/// the same array.
template <class In, class Out, class Op>
void scan_rows(Schedule schedule, const In& in, const Out& out, const Op& op, Scan scan,
               const Stream& stream = {}, Where where = Where::here()) {
  detail::called_from(where, [&] {
    detail::run<detail::ScanRows>(schedule, stream, in.view(), op, out.view(), scan);
  });
}
template <class In, class Out, class Op>
void scan_rows(const In& in, const Out& out, const Op& op, Scan scan = Scan::inclusive,
               const Stream& stream = {}, Where where = Where::here()) {
  layoutbench::scan_rows(Schedule(), in, out, op, scan, stream, where);
}

}  // namespace LB_PATTERNS
}  // namespace layoutbench
