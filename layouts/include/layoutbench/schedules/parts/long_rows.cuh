#pragma once

#include <layoutbench/buffer.hpp>
#include <layoutbench/schedules/parts/sweep.cuh>

// A row that is too long for a tile is cut into pieces. A first pass leaves each piece's total at
// its tile's number, and a later one joins them. No atomics, so the order of a sum is fixed.
namespace layoutbench::detail {

/// What the pieces' totals become.
enum class Join { row_to_out, row_to_each_piece, earlier_to_each_piece };

/// A warp or a block takes each long row, and each thread a stretch of its pieces.
template <class Op, class Total>
__global__ void __launch_bounds__(block_threads)
    join_pieces(Extents extents, Plan plan, unsigned capacity, unsigned row_threads, Op op,
                Join join, Total* totals, Total* out) {
  __shared__ Slots<Total, block_threads / warp_lanes> wholes;
  const Index number = global_thread() / row_threads;
  const LongRow row =
      number < plan.long_row_count ? long_row_at(extents, plan, number, capacity) : LongRow{};
  const auto count = static_cast<unsigned>(row.tile_count);
  const unsigned length = (count + row_threads - 1) / row_threads;
  const unsigned member = threadIdx.x % row_threads;
  const unsigned end = smaller((member + 1) * length, count);
  const bool is_last = member + 1 == row_threads;
  totals += row.first_tile;

  const Total identity = op.identity();
  Total own = identity;
#pragma unroll 8
  for (unsigned i = member * length; i < end; ++i) own = op.combine(own, totals[i]);
  const Total before = carry_into(is_last ? identity : own, is_last, identity, op);
  Total& whole = wholes[threadIdx.x / row_threads];
  if (is_last) whole = op.combine(before, own);
  __syncthreads();
  if (join == Join::row_to_out) {
    if (is_last && count != 0) out[row.row] = whole;
  } else if (join == Join::row_to_each_piece) {
    for (unsigned i = member; i < count; i += row_threads) totals[i] = whole;
  } else {
    own = identity;
#pragma unroll 8
    for (unsigned i = member * length; i < end; ++i) {
      const Total piece = totals[i];
      totals[i] = op.combine(before, own);
      own = op.combine(own, piece);
    }
  }
}

/// Calls `first_pass(totals)`, joins those, and returns them.
template <class Total, class Rows, class Op, class FirstPass>
Buffer join_long_rows(const char* name, const Rows& rows, const Op& op, Join join, Total* out,
                      const Stream& stream, const FirstPass& first_pass) {
  const Plan& plan = rows.plan;
  Buffer totals(Memory::scratch, plan.long_row_count != 0 ? plan.tile_count * sizeof(Total) : 0,
                stream);
  first_pass(totals.data<Total>());
  const bool fits_a_warp = rows.extents().rows.max_size / rows.capacity <= block_threads;
  const unsigned row_threads = fits_a_warp ? warp_lanes : block_threads;
  launch(name, join_pieces<Op, Total>, blocks_for(plan.long_row_count * row_threads), stream,
         rows.extents(), plan, rows.capacity, row_threads, op, join, totals.data<Total>(), out);
  return totals;
}

}  // namespace layoutbench::detail
