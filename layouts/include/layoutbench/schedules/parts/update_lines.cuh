#pragma once

#include <layoutbench/schedules/parts/tile_rows.cuh>

// Updates interleaved rows. A warp takes 32 neighbouring rows, a stretch of columns at a time.
namespace layoutbench::detail {

/// The rows that share a 32-byte sector. Storing a part of one makes DRAM read the rest, so a
/// slice's padding is written along with the elements beside it.
template <class Source, class T = FirstOf<Source>>
inline constexpr unsigned sector_rows =
    Lead<Source>::Mapping::padded_slice_rows != 0 && !std::is_const_v<T> && divides_16(sizeof(T))
        ? 32 / sizeof(T)
        : 1;

/// With no second pass to pay for, a thread for each stretch is best, up to many times what the GPU
/// holds at once.
inline Index updaters_per_line(Index line_count, Index longest_size) {
  constexpr Index most_threads = Index{1} << 22;
  if (longest_size < Index{3} * line_stretch) return 1;
  return smaller(divide_up(longest_size, line_stretch), divide_up(most_threads, line_count));
}

/// Neighbouring warps take the `shares` of the same rows, which follow each other in memory. Rows
/// past `size_limit` are left alone.
template <class Source, class Op>
__global__ void __launch_bounds__(block_threads)
    update_line_shares(Source source, unsigned size_limit, unsigned shares, Op op) {
  const auto& view = lead_of(source);
  const Index warp = global_thread() / warp_lanes;
  // Rows are shared only among few warps.
  const Index slice = shares == 1 ? warp : static_cast<unsigned>(warp) / shares;
  const auto share = static_cast<unsigned>(warp - slice * shares);
  const Index line = slice * warp_lanes + threadIdx.x % warp_lanes;
  const Index leaf = line < view.rows() ? view.stored_row(line) : line;
  const Index whole_size = leaf < view.rows() ? view.extents.rows.size(leaf) : 0;
  const auto size = static_cast<unsigned>(whole_size > size_limit ? 0 : whole_size);
  unsigned padded_size = size;
#pragma unroll
  for (unsigned step = 1; step < sector_rows<Source>; step *= 2) {
    padded_size = larger(padded_size, from_lane(padded_size, threadIdx.x ^ step));
  }
  if (whole_size > size_limit || padded_size == 0) return;

  const RowCursors at(source, view.extents.template row_id<Lead<Source>::rank>(leaf));
#pragma unroll 1
  for (unsigned first = share * line_stretch; first < padded_size; first += shares * line_stretch) {
    const auto up_to = [&](unsigned end) {
      return smaller(larger(end, first) - first, line_stretch);
    };
    update_strided<Source, line_update_elements>(0, up_to(size), up_to(padded_size), 1, op,
                                                 at + first);
  }
}

template <class Source, class Op>
__global__ void __launch_bounds__(block_threads) update_pieces(SeparateRows<Source> rows, Op op) {
  const Tile tile = own_tile(rows);
  if (!tile.is_piece()) return;
  update_strided<Source, line_update_elements>(threadIdx.x, tile.element_count, tile.element_count,
                                               block_threads, op, rows.cursors(tile));
}

}  // namespace layoutbench::detail
