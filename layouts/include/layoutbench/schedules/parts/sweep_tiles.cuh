#pragma once

#include <layoutbench/schedules/parts/long_rows.cuh>
#include <layoutbench/schedules/parts/staged_tile.cuh>

// The patterns that write each element once they have seen its row, a tile to a block. A row
// that is too long for one is read twice: first for what each piece needs to know of the others.
namespace layoutbench::detail {

/// Leaves in `totals` one for each row of a staged tile that `marks` counts. The whole block calls
/// this, and may read them afterwards.
template <bool Mapped, unsigned Capacity, class Value, class Op, class Total>
__device__ void total_rows(const RowMarks<Capacity>& marks, const Value* values, unsigned count,
                           const Op& op, Total* totals) {
  const Stretch<Capacity> own(marks, count);
  Total* const first = totals + marks.rows_before(static_cast<int>(own.first));
  const Total identity = op.identity();
  Total* next = first;
  Total run = identity;
  own.each([&](unsigned i, bool is_last) {
    run = op.combine(run, term_of<Mapped, Total>(values[own.first + i], op));
    if (!is_last) return;
    *next++ = run;
    run = identity;
  });
  const Total carry = carry_into(run, own.ends != 0, identity, op);
  if (own.ends != 0) *first = op.combine(carry, *first);
  __syncthreads();
}

template <class Rows, class Op, class Total>
__global__ void __launch_bounds__(block_threads, (tile_blocks<Rows, Total>))
    total_pieces(Rows rows, Op op, Total* totals) {
  __shared__ StagedTile<Rows, StagedValue<Rows, Total>> staged;
  __shared__ OriginsOf<Rows> origins;
  const Tile tile = own_tile(rows);
  if (!tile.is_piece()) return;
  total_rows<!Rows::CursorType::plain>(staged.marks, staged.load(rows, tile, op, origins),
                                       tile.element_count, op, totals + blockIdx.x);
}

/// What each piece needs to know of the others, at its tile's number.
template <class Rows, class Op, class Total = IdentityOf<Op>>
Buffer totals_for_pieces(const char* name, const Rows& rows, const Op& op, Join join,
                         const Stream& stream) {
  return join_long_rows<Total>(name, rows, op, join, nullptr, stream, [&](Total* totals) {
    launch(name, total_pieces<Rows, Op, Total>,
           rows.plan.long_row_count != 0 ? rows.plan.tile_count : 0, stream, rows, op, totals);
  });
}

/// `Out` is a view, or the cursor of its solid block. With `Mapped`, the tile is staged as totals;
/// without, the results have the elements' type and take their place.
template <bool Mapped, class Rows, class Out, class Op, class Total>
__global__ void __launch_bounds__(block_threads, (tile_blocks<Rows, Total>))
    scan_tiles(Rows rows, Out out, Op op, bool exclusive, const Total* before_pieces) {
  using Value = std::conditional_t<Mapped, Total, typename Rows::CursorType::First>;
  __shared__ StagedTile<Rows, Value, Mapped> staged;
  __shared__ union {
    OriginsOf<Rows> in;
    RowOrigins<Out> out;
  } origins;
  const Tile tile = own_tile(rows);
  if (tile.element_count == 0) return;
  const Total identity = op.identity();
  const Total before = tile.is_piece() ? before_pieces[blockIdx.x] : identity;
  Value* const values = staged.load(rows, tile, op, origins.in);
  const Stretch<Rows::capacity> own(staged.marks, tile.element_count);
  Value* const own_values = values + own.first;

  Total run = identity;
  const auto total_open_row = [&] {
    own.each([&](unsigned i, bool is_last) {
      run = op.combine(run, term_of<Mapped, Total>(own_values[i], op));
      if (is_last) run = identity;
    });
  };
  origins.out.find(out, tile, total_open_row, staged.marks);
  run = carry_into(run, own.ends != 0, before, op);
  own.each([&](unsigned i, bool is_last) {
    const Total next = op.combine(run, term_of<Mapped, Total>(own_values[i], op));
    own_values[i] = static_cast<Value>(exclusive ? run : next);
    run = is_last ? identity : next;
  });
  __syncthreads();
  walk_tile(out, tile, staged.marks, origins.out, [&](int i, unsigned, const auto& to) {
    using U = typename std::decay_t<decltype(to)>::First;
    store_whole(const_cast<U*>(to.first), static_cast<U>(values[i]));
  });
}

template <class Rows, class Op, class Update, class Total>
__global__ void __launch_bounds__(block_threads, (tile_blocks<Rows, Total>))
    update_tiles_by_totals(Rows rows, Op op, Update update, const Total* of_long_rows) {
  using T = typename Rows::CursorType::First;
  __shared__ StagedTile<Rows, T> staged;
  __shared__ OriginsOf<Rows> origins;
  __shared__ Slots<Total, smaller(tile_rows, Rows::capacity)> totals;
  const Tile tile = own_tile(rows);
  if (tile.element_count == 0) return;
  if (tile.is_piece() && threadIdx.x == 0) start_copy(totals.items, of_long_rows + blockIdx.x);
  const T* const values = staged.load(rows, tile, op, origins);
  if (!tile.is_piece())
    total_rows<false>(staged.marks, values, tile.element_count, op, totals.items);
  walk_tile(rows.source, tile, staged.marks, origins,
            [&](int i, unsigned row, const Cursor<T>& to) {
              T element = values[i];
              update(element, static_cast<const Total&>(totals[row]));
              store_whole(const_cast<T*>(to.first), element);
            });
}

}  // namespace layoutbench::detail
