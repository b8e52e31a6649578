#pragma once

#include <layoutbench/schedules/parts/launch.hpp>

// Where planes differ, finding a row's plane is a binary search, each of whose steps waits for the
// one before. A warp that searches together takes fewer.
namespace layoutbench::detail {

/// The last plane that begins by `row`, if each plane counts as `Gap` more rows. It is for a whole
/// warp, whose rows must not fall from lane to lane. The lanes try 32 places at a time for the
/// first one's plane, and the others' are mostly close behind.
template <unsigned Gap>
__device__ Index plane_by_warp(const LevelView& planes, Index row) {
  if (planes.uniform) return row / (planes.max_size + Gap);
  const auto begins_by = [&](Index plane, Index by) {
    return plane < planes.count && planes.stored_begin(plane) + Gap * plane <= by;
  };
  const Index first_row = __shfl_sync(all_lanes, row, 0);
  const Index lane = threadIdx.x % warp_lanes;
  Index plane = 0;
#pragma unroll 1
  for (int bits = (31 - __clz(static_cast<int>(planes.count))) / 5 * 5; bits >= 0; bits -= 5) {
    const unsigned begun = __ballot_sync(all_lanes, begins_by(plane + (lane << bits), first_row));
    plane += static_cast<Index>(__popc(begun) - 1) << bits;
  }
  Index step = 1;
  while (begins_by(plane + step, row)) step *= 4;
  for (step /= 2; step != 0; step /= 2) {
    if (begins_by(plane + step, row)) plane += step;
  }
  return plane;
}

/// Extents::row_id for a whole warp.
template <int Rank>
__device__ RowId row_id_by_warp(const Extents& extents, Index leaf) {
  if (Rank == 2) return {0, leaf};
  const Index plane = plane_by_warp<0>(extents.planes, leaf);
  return {plane, leaf - extents.planes.begin(plane)};
}

}  // namespace layoutbench::detail
