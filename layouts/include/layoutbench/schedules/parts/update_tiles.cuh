#pragma once

#include <layoutbench/schedules/parts/row_marks.cuh>
#include <layoutbench/schedules/parts/row_origins.cuh>
#include <layoutbench/schedules/parts/runs.cuh>
#include <layoutbench/schedules/parts/tile_rows.cuh>

namespace layoutbench::detail {

/// Updates contiguous rows that lie anywhere, a tile to a block.
template <class Source, class Op>
__global__ void __launch_bounds__(block_threads, tile_blocks<SeparateRows<Source>>)
    update_tiles(SeparateRows<Source> rows, Op op) {
  __shared__ RowMarks<capacity_of<Source>> marks;
  __shared__ RowOrigins<Source> origins;
  const Source& source = rows.source;
  const Tile tile = own_tile(rows);
  const int count = tile.element_count;
  if (count == 0) return;
  if constexpr (!is_indexed<Source>) {
    if (tile.row_count <= 1)
      return update_run<Source, row_packets>(rows.cursors(tile)(0), count, op);
  }
  origins.find(source, tile, [&] { marks.build(TileOffsets(rows.extents().rows, tile)); }, marks);
  __syncthreads();
  constexpr int batch = CursorOf<Source>::element_bytes <= 16 ? row_update_elements : 1;
  constexpr int step = block_threads;
  // The threads that are turned to before the tile begin a step later.
  const int turned = turned_position<FirstOf<Source>>(origins.first_address(source, tile));
#pragma unroll 1
  for (int own = turned & (step - 1); own < count; own += batch * step) {
    CursorOf<Source> places[batch] = {};
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      if (origins.is_arithmetic || own + k * step < count)
        places[k] = origins.at(source, tile, marks.rows_before(own, k * step), own, k * step);
    }
    update_batch<Source, batch>(count - own, count - own, step, op,
                                [&](int i) { return places[i / step]; });
  }
}

}  // namespace layoutbench::detail
