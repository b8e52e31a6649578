#pragma once

#include <layoutbench/schedules/parts/combine.cuh>

#include "kernels.hpp"

// Sizes become offsets in two passes. Each block has a part of the groups: it tallies that, and
// then scans it, starting from the total of the parts before it.
namespace layoutbench::detail {

inline constexpr unsigned groups_per_thread = 4;
inline constexpr Index groups_per_round = Index{groups_per_thread} * block_threads;

__device__ inline void add_atomically(Index* place, Index amount) {
  atomicAdd(reinterpret_cast<unsigned long long*>(place), amount);
}

/// Adds the values of the block's threads to `carry`, and returns it as it was after those of the
/// earlier threads. The whole block must call it.
__device__ inline Index scan_block(Index value, Index& carry) {
  constexpr unsigned warps = block_threads / warp_lanes;
  __shared__ Index totals[warps];
  const unsigned lane = threadIdx.x % warp_lanes;
  const Index through = scan_lanes(value, lane, warp_lanes, Adding{});
  if (lane == warp_lanes - 1) totals[threadIdx.x / warp_lanes] = through;
  __syncthreads();
  Index before = 0;
  for (unsigned warp = 0; warp < warps; ++warp) {
    if (warp == threadIdx.x / warp_lanes) before = carry + through - value;
    carry += totals[warp];
  }
  __syncthreads();
  return before;
}

static __global__ void __launch_bounds__(block_threads)
    tally_parts(DeviceLevel level, Index part_groups, Findings* findings, Notes* notes) {
  const Index first = blockIdx.x * part_groups;
  const Index end = smaller(first + part_groups, level.count);
  Tally tally = Tallying::identity();
#pragma unroll 4
  for (Index group = first + threadIdx.x; group < end; group += block_threads) {
    tally = Tallying::combine(tally, Tallying::of(group, size_at(level, group)));
  }
  tally = combine_block(tally, Tallying{});
  if (threadIdx.x == 0) notes->parts[blockIdx.x] = tally;
  if (global_thread() != 0) return;
  const bool has_first = level.form == DeviceLevel::Form::offsets && level.count != 0;
  findings->first_offset = has_first ? entry_at(level, 0) : 0;
  findings->hash = 0;
  notes->report.counts = {0, 0};
}

/// Has one block more than there are parts, which combines their tallies.
static __global__ void __launch_bounds__(block_threads)
    scan_parts(DeviceLevel level, Index part_groups, LevelView view, Findings* findings,
               const Notes* notes) {
  const auto store = [&](Index place, Index offset) {
    auto* words = const_cast<std::uint32_t*>(view.offsets_from(place));
    words[0] = static_cast<std::uint32_t>(offset);
    if (view.wide != 0) words[1] = static_cast<std::uint32_t>(offset >> 32);
  };
  Tally earlier = Tallying::identity();
  for (unsigned part = threadIdx.x; part < blockIdx.x; part += block_threads) {
    earlier = Tallying::combine(earlier, notes->parts[part]);
  }
  if (blockIdx.x == gridDim.x - 1) {
    earlier = combine_block(earlier, Tallying{});
    if (threadIdx.x == 0) {
      findings->tally = earlier;
      store(0, 0);
    }
    return;
  }

  Index carry = 0;
  Index hash = 0;
  scan_block(earlier.total, carry);
  const Index end = smaller((blockIdx.x + 1) * part_groups, level.count);
  for (Index round = blockIdx.x * part_groups; round < end; round += groups_per_round) {
    const Index first = round + Index{threadIdx.x} * groups_per_thread;
    Index sizes[groups_per_thread];
    Index own = 0;
#pragma unroll
    for (unsigned k = 0; k < groups_per_thread; ++k) {
      sizes[k] = first + k < end ? size_at(level, first + k) : 0;
      own += sizes[k];
    }
    Index offset = scan_block(own, carry);
#pragma unroll
    for (unsigned k = 0; k < groups_per_thread; ++k) {
      if (first + k >= end) break;
      offset += sizes[k];
      store(first + k + 1, offset);
      hash += hash_of_offset(first + k + 1, offset);
    }
  }
  hash = combine_block(hash, Adding{});
  if (threadIdx.x == 0) add_atomically(&findings->hash, hash);
}

static __global__ void __launch_bounds__(block_threads)
    point_at_groups(LevelView level, std::byte* items, Index item_bytes, bool with_sizes,
                    void* table) {
  const Index group = global_thread();
  if (group >= level.count) return;
  static_cast<std::byte**>(table)[with_sizes ? 2 * group : group] =
      items + level.begin(group) * item_bytes;
  if (with_sizes) static_cast<Index*>(table)[2 * group + 1] = level.size(group);
}

static __global__ void __launch_bounds__(block_threads)
    size_slices(LevelView rows, Index slice_rows, Index* sizes) {
  const Index first = global_thread() * slice_rows;
  if (first >= rows.count) return;
  Index longest = 0;
  for (Index row = first; row < smaller(first + slice_rows, rows.count); ++row) {
    longest = larger(longest, rows.size(row));
  }
  sizes[global_thread()] = longest * slice_rows;
}

}  // namespace layoutbench::detail
