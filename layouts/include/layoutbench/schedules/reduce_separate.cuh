#pragma once

#include <layoutbench/schedules/plane_search.cuh>
#include <layoutbench/schedules/reduce_staged.cuh>
#include <layoutbench/schedules/row_chunks.cuh>

// Reduces contiguous rows that lie anywhere.
namespace layoutbench::detail {

/// No tile may have more than `MaxRows`.
template <unsigned MaxRows, class Source, class Op, class Result>
__global__ void __launch_bounds__(
    block_threads,
    (row_blocks<Source, Result>(CursorOf<Source>::zipped ? separate_zip_blocks : streaming_blocks)))
    reduce_chunks(SeparateRows<Source> rows, Op op, Result* partials, Result* out) {
  __shared__ RowChunks<Source, Result, MaxRows> chunks;
  let_later_pass_start();
  const Tile tile = own_tile(rows.extents(), capacity_of<Source>);
  prefetch_planes(rows.source, tile);
  if (tile.row_count > 1) {
    chunks.load(rows.source, tile, op);
    return reduce_staged_rows<true>(
        chunks, 0, tile, op, [](const Result& value) { return value; }, out);
  }
  constexpr int count = run_elements_in_flight(CursorOf<Source>::element_bytes);
  finish_one_row(combine_run<Result, count, block_threads>(
                     rows.start(tile), static_cast<int>(threadIdx.x), tile.element_count, op),
                 tile, op, partials, out);
}

/// A thread for each row, however unequal the planes are. No row may be cut into pieces.
template <class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads, (row_blocks<Source, Result>(streaming_blocks)))
    reduce_short_rows(Source source, Op op, Result* out) {
  constexpr int count =
      smaller(run_elements_in_flight(CursorOf<Source>::element_bytes), short_row_batch);
  const Extents& extents = lead_of(source).extents;
  const Tile tile = own_tile(extents, capacity_of<Source>);
  prefetch_planes(source, tile);
  const TileOffsets offsets(extents.rows, tile);
#pragma unroll 1
  for (unsigned row = threadIdx.x; row < tile.row_count; row += block_threads) {
    const auto size = static_cast<int>(offsets[row + 1] - offsets[row]);
    out[tile.first_row + row] = combine_run<Result, count, 1>(
        cursor_at(source, tile.row_id<Lead<Source>::rank>(extents, row), 0), 0, size, op);
  }
}

}  // namespace layoutbench::detail
