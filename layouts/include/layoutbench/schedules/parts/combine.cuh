#pragma once

#include <layoutbench/schedules/parts/slots.cuh>

// Reductions across threads. Each combines in one fixed order, so results repeat bit for bit.
namespace layoutbench::detail {

struct Adding {
  template <class T>
  __device__ static T combine(T a, T b) {
    return a + b;
  }
};

/// The value in another lane of the warp. The lanes' numbers go round.
template <class T>
__device__ T from_lane(T value, unsigned lane) {
  unsigned words[divide_up(sizeof(T), sizeof(unsigned))] = {};
  memcpy(words, &value, sizeof value);
#pragma unroll
  for (unsigned& word : words)
    word = __shfl_sync(all_lanes, word, static_cast<int>(lane % warp_lanes));
  memcpy(&value, words, sizeof value);
  return value;
}

/// Puts the values of the `reach` lanes before this one, fewer than `lanes`, in front of its own.
/// The whole warp must call it.
template <class Result, class Op>
__device__ Result scan_lanes(Result value, unsigned reach, unsigned lanes, const Op& op) {
  for (unsigned step = 1; step < lanes; step *= 2) {
    const Result earlier = from_lane(value, threadIdx.x - step);
    if (step <= reach) value = op.combine(earlier, value);
  }
  return value;
}

/// Combines each aligned group of `lanes` lanes, a power of two. The whole warp must call it.
template <class Result, class Op>
__device__ Result combine_lanes(Result value, unsigned lanes, const Op& op) {
  for (unsigned step = lanes / 2; step != 0; step /= 2) {
    value = op.combine(value, from_lane(value, threadIdx.x ^ step));
  }
  return value;
}

/// The block's total, valid in thread 0. The whole block must call it, and only once.
template <class Result, class Op>
__device__ Result combine_block(Result value, const Op& op) {
  constexpr unsigned warps = block_threads / warp_lanes;
  __shared__ Slots<Result, warps> totals;
  value = combine_lanes(value, warp_lanes, op);
  if (threadIdx.x % warp_lanes == 0) totals[threadIdx.x / warp_lanes] = value;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (unsigned warp = 1; warp < warps; ++warp) value = op.combine(value, totals[warp]);
  }
  return value;
}

/// Combines `read(i)` for i = first, first + step, ... below `end`, `Batch` loads at a time. A last
/// batch is a whole one too, so that lanes with different ends stay at the same place in their
/// lines.
template <class Result, unsigned Batch = 8, class Op, class Read>
__device__ Result combine_strided(Index first, Index end, Index step, const Op& op,
                                  const Read& read) {
  Result total = op.identity();
#pragma unroll 1
  for (Index base = first; base < end; base += Batch * step) {
    Slots<Result, Batch> values;
    // Reads past the end repeat the first: with no branches, all loads overlap.
#pragma unroll
    for (unsigned k = 0; k < Batch; ++k) {
      values[k] = read(base + k * step < end ? base + k * step : base);
    }
    Result part = values[0];
#pragma unroll
    for (unsigned k = 1; k < Batch; ++k) {
      if (base + k * step < end) part = op.combine(part, values[k]);
    }
    total = op.combine(total, part);
  }
  return total;
}

}  // namespace layoutbench::detail
