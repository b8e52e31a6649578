#pragma once

#include <layoutbench/schedules/parts/band_cuts.cuh>
#include <layoutbench/schedules/parts/combine.cuh>

namespace layoutbench::detail {

/// Adds what earlier tiles hold to each plane that tiles have cut. Here a block's stretches stand
/// for neighbouring tiles. Only one of their planes can reach back past them, and all threads share
/// that.
template <class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    join_bands(Bands bands, Op op, const CutPlane* cut_planes, const Result* opens, Result* out) {
  __shared__ Slots<Result, block_threads> shares;
  __shared__ Index far_tiles;
  const unsigned stretch = bands.own_stretch();
  const Index first_tile = Index{bands.own_tile()} * bands.stretches;
  const Index tile = first_tile + stretch + 1;
  const Index column = bands.own_column();
  const auto sum_before = [&](Index end, Index first, Index count, Index step) {
    return combine_strided<Result>(first, count, step, op, [&](Index i) {
      return opens[(end - 1 - i) * bands.width + column];
    });
  };
  if (threadIdx.x == 0) far_tiles = 0;
  __syncthreads();

  const CutPlane cut = bands.has_own() && tile < bands.tile_count ? cut_planes[tile] : CutPlane{};
  const Index near_tiles = smaller<Index>(cut.earlier_tiles, stretch + 1);
  const bool reaches_far = cut.earlier_tiles != near_tiles;
  if (reaches_far && threadIdx.x % bands.columns == 0) far_tiles = cut.earlier_tiles - near_tiles;
  Result* const place = out + cut.plane * bands.width + column;
  Result total = op.identity();
  if (near_tiles != 0) total = *place;
  total = op.combine(total, sum_before(tile, 0, near_tiles, 1));
  __syncthreads();
  shares[threadIdx.x] =
      sum_before(first_tile, stretch, bands.has_own() ? far_tiles : 0, bands.stretches);
  __syncthreads();
  for (unsigned i = 0; reaches_far && i < smaller<Index>(bands.stretches, far_tiles); ++i)
    total = op.combine(total, shares[i * bands.columns + threadIdx.x % bands.columns]);
  if (near_tiles != 0) *place = total;
}

}  // namespace layoutbench::detail
