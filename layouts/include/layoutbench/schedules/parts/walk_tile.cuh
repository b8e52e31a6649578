#pragma once

#include <layoutbench/schedules/parts/row_marks.cuh>
#include <layoutbench/schedules/parts/row_origins.cuh>

namespace layoutbench::detail {

/// Visits `Batch` positions from `own` on, a block's threads apart. All are looked up first.
template <int Batch, class Source, unsigned Positions, class Visit>
__device__ void visit_batch(const Source& source, const Tile& tile,
                            const RowMarks<Positions>& marks, const RowOrigins<Source>& origins,
                            int own, const Visit& visit) {
  constexpr int step = block_threads;
  unsigned rows[Batch];
  decltype(origins.at(source, tile, 0, 0, 0)) cursors[Batch];
#pragma unroll
  for (int k = 0; k < Batch; ++k) {
    rows[k] = marks.rows_before(own, k * step);
    cursors[k] = origins.at(source, tile, rows[k], own, k * step);
  }
#pragma unroll
  for (int k = 0; k < Batch; ++k) visit(own + k * step, rows[k], cursors[k]);
}

/// Calls `visit(position, rows_before, cursor)` for this thread's elements of a tile. Whole batches
/// have no test for each element: ptxas works out every address anew behind one.
template <class Source, unsigned Positions, class Visit>
__device__ void walk_tile(const Source& source, const Tile& tile, const RowMarks<Positions>& marks,
                          const RowOrigins<Source>& origins, const Visit& visit) {
  using T = typename decltype(origins.at(source, tile, 0, 0, 0))::First;
  constexpr int step = block_threads;
  const int count = tile.element_count;
  int own = turned_position<T>(origins.first_address(source, tile));
  // The threads that may begin before the tile take their first step apart.
  if (threadIdx.x < line_bytes / sizeof(T)) {
    if (own >= 0 && own < count) visit_batch<1>(source, tile, marks, origins, own, visit);
    own += step;
  }
#pragma unroll 1
  for (; own + (walk_batch - 1) * step < count; own += walk_batch * step)
    visit_batch<walk_batch>(source, tile, marks, origins, own, visit);
#pragma unroll 1
  for (; own < count; own += step) visit_batch<1>(source, tile, marks, origins, own, visit);
}

}  // namespace layoutbench::detail
