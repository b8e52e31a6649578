#pragma once

#include <layoutbench/schedules/combine_run.cuh>
#include <layoutbench/schedules/lines.cuh>

// Reduces a zip of long, equal rows in bands of columns, some lanes to each row of a band and one
// band after another. A functor's look-ups, such as a sparse product's reads of x, mostly move
// along with the column, so those of one band fit in the L1 cache where those of whole rows would
// not.
namespace layoutbench::detail {

inline bool has_long_equal_rows(const Extents& extents) {
  return extents.rectangular() && extents.rows.max_size >= least_half_band;
}

/// `count` is the rows of all bands.
template <unsigned Lanes, class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads,
                                  resident_blocks(streaming_blocks, widest_bytes<Source, Result>))
    reduce_band_rows(Source source, unsigned width, Index count, Op op, Result* out) {
  const Extents& extents = lead_of(source).extents;
  // Spare lanes repeat the last row, because a shuffle needs the whole warp.
  const Index own = global_thread() / Lanes;
  const Index number = smaller(own, count - 1);
  const Index band = number / extents.rows.count;
  const Index column = band * width;
  const RowId id = extents.row_id<Lead<Source>::rank>(number - band * extents.rows.count);
  const unsigned lane = threadIdx.x % Lanes;
  const Result total = combine_lanes(
      combine_run<Result, band_steps(CursorOf<Source>::element_bytes), Lanes>(
          cursor_at(source, id, column), static_cast<int>(lane),
          static_cast<int>(smaller<Index>(width, extents.rows.max_size - column)), op),
      Lanes, op);
  if (lane == 0 && own < count) out[own] = total;
}

template <class Source, class Op, class Result>
void reduce_bands(const char* name, const Source& source, const Op& op, Result* out,
                  const Stream& stream) {
  const LevelView& rows = lead_of(source).extents.rows;
  const bool whole = rows.max_size >= least_whole_band;
  const Index lanes = whole ? warp_lanes : warp_lanes / 2;
  const auto kernel = whole ? reduce_band_rows<warp_lanes, Source, Op, Result>
                            : reduce_band_rows<warp_lanes / 2, Source, Op, Result>;
  const Index bands = divide_up(rows.max_size, lanes * band_steps(CursorOf<Source>::element_bytes));
  const auto width = static_cast<unsigned>(round_up(divide_up(rows.max_size, bands), lanes));
  with_shares(name, rows.count, bands, op, out, stream, [&](Result* shares) {
    launch(name, kernel, blocks_for(bands * rows.count * lanes), stream, source, width,
           bands * rows.count, op, shares);
  });
}

}  // namespace layoutbench::detail
