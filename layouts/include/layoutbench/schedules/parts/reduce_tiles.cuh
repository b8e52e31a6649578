#pragma once

#include <layoutbench/schedules/parts/row_chunks.cuh>

// Reduces contiguous rows, a tile to a block.
namespace layoutbench::detail {

/// Writes the total of each row of `values`, which are in shared memory. A row gets as many lanes
/// as keep the block busy, and one that would keep its warp waiting gets all of that afterwards.
template <bool Mapped, class Value, class BeginOf, class Op, class Total>
__device__ void reduce_staged(const Value* values, unsigned row_count, const BeginOf& begin_of,
                              const Op& op, Total* out) {
  // Whole aligned packets, less what lies outside the row: a quarter of the reads, and no row
  // length at which they all meet in one bank.
  constexpr unsigned width = smaller(packet_elements<Value>, 4U);
  using Wide = Packet<Value, width>;
  const auto total_of = [&](unsigned begin, unsigned size, unsigned lanes) {
    Total total = op.identity();
#pragma unroll 1
    for (int i = (threadIdx.x & (lanes - 1)) * width - begin % width; i < static_cast<int>(size);
         i += lanes * width) {
      const Wide held = *reinterpret_cast<const Wide*>(values + (begin + i));
#pragma unroll
      for (unsigned j = 0; j < width; ++j) {
        if (i + j < size) total = op.combine(total, term_of<Mapped, Total>(held.items[j], op));
      }
    }
    return combine_lanes(total, lanes, op);
  };
  const int spare = __clz(static_cast<int>(row_count - 1)) - __clz(block_threads - 1);
  const unsigned shift = smaller(larger(spare, 0), 5);
  const unsigned lane = threadIdx.x % warp_lanes;
  const bool leads = lane >> shift << shift == lane;
#pragma unroll 1
  for (unsigned row = threadIdx.x >> shift; row - (lane >> shift) < row_count;
       row += block_threads >> shift) {
    const unsigned begin = begin_of(smaller(row, row_count));
    const unsigned size = begin_of(smaller(row + 1, row_count)) - begin;
    const bool is_long = size > serial_elements << shift;
    Total total = total_of(begin, is_long ? 0 : size, 1U << shift);
    for (unsigned left = __ballot_sync(all_lanes, is_long && leads); left != 0; left &= left - 1) {
      const unsigned owner = __ffs(static_cast<int>(left)) - 1;
      const Total whole = total_of(from_lane(begin, owner), from_lane(size, owner), warp_lanes);
      if (lane == owner) total = whole;
    }
    if (leads && row < row_count) out[row] = total;
  }
}

/// For a tile that is one row or a piece. The block reads it where it lies.
template <class Rows, class Op, class Total>
__device__ void reduce_run(const Rows& rows, const Tile& tile, const Op& op, Total* out) {
  const Total total = combine_block(
      combine_run<Total>(threadIdx.x, tile.element_count, block_threads, op, rows.cursors(tile)),
      op);
  if (threadIdx.x == 0) *out = total;
}

template <class Rows, class Op, class Total>
__global__ void __launch_bounds__(block_threads, (tile_blocks<Rows, Total>))
    reduce_tiles(Rows rows, Op op, Total* of_pieces, Total* out) {
  const Tile tile = own_tile(rows);
  out += tile.first_row;
  constexpr bool plain = Rows::CursorType::plain;
  if (tile.row_count <= 1 && (plain || !Rows::solid))
    return reduce_run(rows, tile, op, tile.is_piece() ? of_pieces + blockIdx.x : out);
  if constexpr (Rows::solid) {
    __shared__ TileSlots<Rows, StagedValue<Rows, Total>> values;
    __shared__ std::uint16_t begins[tile_rows + 1];
    const TileOffsets offsets(rows.extents().rows, tile);
    unsigned shift = 0;
    const auto stage = [&] {
      if constexpr (plain) shift = copy_run(rows.cursors(tile), tile.element_count, values.items);
      if constexpr (!plain)
        shift = map_run(rows.cursors(tile), tile.element_count, op, values.items);
    };
    offsets.each_end(stage, [&](unsigned row, unsigned end) { begins[row + 1] = end; });
    if (threadIdx.x == 0) begins[0] = 0;
    finish_copies();
    reduce_staged<!plain>(
        values.items, offsets.row_count, [&](unsigned row) { return shift + begins[row]; }, op,
        tile.is_piece() ? of_pieces + blockIdx.x : out);
  } else {
    __shared__ RowChunks<Rows, Total> chunks;
    chunks.load(rows, tile, op);
    reduce_staged<true>(
        chunks.totals.items, tile.row_count, [&](unsigned row) { return chunks.first_chunk(row); },
        op, out);
  }
}

}  // namespace layoutbench::detail
