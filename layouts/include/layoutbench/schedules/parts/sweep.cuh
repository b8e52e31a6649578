#pragma once

#include <layoutbench/schedules/parts/combine.cuh>
#include <layoutbench/schedules/parts/row_marks.cuh>

// A sweep goes through a staged tile in order. Each thread takes an equal stretch, wherever the
// rows begin and end, so row lengths do not matter. Nothing here needs an operation that commutes.
namespace layoutbench::detail {

/// This thread's neighbouring positions of a tile.
template <unsigned Capacity>
struct Stretch {
  /// It is odd, so that a warp's reads fall in different banks.
  static constexpr unsigned length = divide_up(Capacity, block_threads) | 1;
  unsigned first;
  unsigned count;
  /// A bit for each that is the last of its row.
  unsigned ends;

  __device__ Stretch(const RowMarks<Capacity>& marks, unsigned element_count)
      : first(smaller(threadIdx.x * length, element_count - 1)),
        count(smaller(length, element_count - smaller(threadIdx.x * length, element_count))),
        ends(marks.from(first) & ~(~0U << count)) {}

  /// Calls `visit(i, is_last_of_row)` for each, counted from `first`.
  template <class Visit>
  __device__ void each(const Visit& visit) const {
    if (count == length) {
#pragma unroll
      for (unsigned i = 0; i < length; ++i) visit(i, (ends >> i & 1) != 0);
    } else {
#pragma unroll 1
      for (unsigned i = 0; i < count; ++i) visit(i, (ends >> i & 1) != 0);
    }
  }
};

/// What the threads before this one hold of the row that it starts in, after `before_all`. Each
/// gives what it holds of the row that it leaves `open`, and whether it `ended` any. The whole
/// block must call it, and only once.
template <class Total, class Op>
__device__ Total carry_into(const Total& open, bool ended, const Total& before_all, const Op& op) {
  constexpr unsigned warps = block_threads / warp_lanes;
  __shared__ Slots<Total, warps> opens;
  __shared__ bool endeds[warps];
  const unsigned lane = threadIdx.x % warp_lanes;
  const unsigned warp = threadIdx.x / warp_lanes;
  // The lanes up to this one that ended a row, with this one's bit at the top.
  const unsigned enders = __ballot_sync(all_lanes, ended) << (warp_lanes - 1 - lane);
  const unsigned reach = smaller<unsigned>(__clz(static_cast<int>(enders)), lane);
  const Total through = scan_lanes(open, reach, warp_lanes, op);
  if (lane == warp_lanes - 1) {
    opens[warp] = through;
    endeds[warp] = enders != 0;
  }
  const Total earlier = from_lane(through, threadIdx.x - 1);
  __syncthreads();

  // From the last warp that ended a row, if there is one.
  const unsigned ended_warps = __ballot_sync(all_lanes, lane < warp && endeds[lane % warps]);
  unsigned next = warp_lanes - __clz(static_cast<int>(ended_warps));
  Total carry = next == 0 ? before_all : opens[next - 1];
#pragma unroll 1
  for (; next < warp; ++next) carry = op.combine(carry, opens[next]);
  if (lane == 0) return carry;
  return enders << 1 != 0 ? earlier : static_cast<Total>(op.combine(carry, earlier));
}

}  // namespace layoutbench::detail
