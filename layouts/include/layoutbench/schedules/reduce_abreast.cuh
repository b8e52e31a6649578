#pragma once

#include <layoutbench/schedules/abreast_cases.hpp>
#include <layoutbench/schedules/combine.cuh>
#include <layoutbench/schedules/combine_run.cuh>
#include <layoutbench/schedules/plane_search.cuh>

// Reduces all rows of a zip at once, a few columns at a time, so that a functor's look-ups keep to
// a window that fits the L1 cache. Each lane owns a row, and each half of its warp reads one of
// those that have columns left. There is no shared memory, which would come out of the same cache.
namespace layoutbench::detail {

inline constexpr unsigned half_lanes = warp_lanes / 2;

template <class Source>
inline constexpr int abreast_steps_of =
    smaller(abreast_steps(sizeof(typename Lead<Source>::Element)),
            run_elements_in_flight(CursorOf<Source>::element_bytes));

/// Rows are shorter than 2^31, and `width` is at most what a half reads in its steps.
template <class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads, (row_blocks<Source, Result>(separate_zip_blocks)))
    reduce_rows_abreast(Source source, unsigned warp_rows, int width, Op op, Result* out) {
  const Extents& extents = lead_of(source).extents;
  const unsigned lane = threadIdx.x % warp_lanes;
  const int member = static_cast<int>(lane % half_lanes);
  const Index leaf = global_thread() / warp_lanes * warp_rows + lane;
  const bool has_row = lane < warp_rows && leaf < extents.rows.count;
  const int size = has_row ? static_cast<int>(extents.rows.size(leaf)) : 0;
  const RowId id =
      row_id_by_warp<Lead<Source>::rank>(extents, smaller(leaf, extents.rows.count - 1));
  const auto start = cursor_at(source, id, 0);

  Result total = op.identity();
#pragma unroll 1
  for (int column = 0; column < static_cast<int>(extents.rows.max_size); column += width) {
    const int own_count = smaller(size - column, width);
#pragma unroll 1
    for (unsigned open = __ballot_sync(all_lanes, own_count > 0); open != 0;) {
      // The halves take the rows of the two lowest open lanes.
      const unsigned but_first = open & (open - 1);
      const unsigned but_two = but_first & (but_first - 1);
      const unsigned taken = lane < half_lanes ? open : but_first;
      const unsigned owner = (__ffs(static_cast<int>(taken)) - 1U) % warp_lanes;
      const int left = from_lane(own_count, owner) - member;
      const auto row = from_lane(start, owner);
      const CursorOf<Source> cursor{in_global_memory(row.first), in_global_memory(row.second)};
      const Result share = combine_at_once<Result, abreast_steps_of<Source>, half_lanes>(
          cursor + (column + member), taken != 0 ? left : 0, op);
      const Result part =
          from_lane(combine_lanes(share, half_lanes, op), (but_first >> lane & 1) * half_lanes);
      if (((open ^ but_two) >> lane & 1) != 0) total = op.combine(total, part);
      open = but_two;
    }
    // Warps with fewer rows would run ahead, and widen the window.
    __syncthreads();
  }
  if (has_row) out[leaf] = total;
}

/// There must be elements.
template <class Source, class Op, class Result>
void reduce_abreast(const char* name, const Source& source, const Op& op, Result* out,
                    const Stream& stream) {
  const LevelView& rows = lead_of(source).extents.rows;
  const Index wanted_warps = abreast_warps(sizeof(typename Lead<Source>::Element));
  const Index warp_rows =
      smaller<Index>(round_up(divide_up(rows.count, wanted_warps), 2), warp_lanes);
  const Index passes = divide_up(rows.max_size, half_lanes * abreast_steps_of<Source>);
  const Index width = round_up(divide_up(rows.max_size, passes), 8);
  launch(name, reduce_rows_abreast<Source, Op, Result>,
         blocks_for(divide_up(rows.count, warp_rows) * warp_lanes), stream, source,
         static_cast<unsigned>(warp_rows), static_cast<int>(width), op, out);
}

}  // namespace layoutbench::detail
