#pragma once

#include <layoutbench/schedules/parts/long_rows.cuh>
#include <layoutbench/schedules/parts/tile_rows.cuh>

// For a row functor that takes overlapping windows. A first pass leaves in `out` the result of each
// whole row, and of each long row's first piece. The later pieces are read only if that result is
// not yet final, so a search with an early match skips them.
namespace layoutbench::detail {

/// The total of the windows that start in the `count` elements from `first`, with `lanes` lanes to
/// a row. The row ends after `rest`. The whole warp must call it, even lanes with no row.
template <class Result, class T, class Op>
__device__ Result combine_windows(const T* first, unsigned count, Index rest, unsigned lanes,
                                  bool has_row, const Op& op) {
  const unsigned member = threadIdx.x & (lanes - 1);
  const unsigned width = lanes == 1 ? larger(count, 1U) : window_elements;
  Result total = op.identity();
  // An empty row has one window too.
  bool open = has_row && (member * width < count || member == 0);
#pragma unroll 1
  for (unsigned begin = member * width; __any_sync(all_lanes, open);) {
    if (open) {
      const Index end = smaller<Index>(Index{smaller(begin + width, count)} + op.overlap(), rest);
      const Result part =
          op(RowSpan<T, unsigned>{first + begin, static_cast<unsigned>(end - begin)});
      total = op.combine(total, part);
    }
    begin += lanes * width;
    open = open && begin < count;
    if constexpr (can_stop_early<Op>) {
      const unsigned team = all_lanes >> (warp_lanes - lanes)
                                             << (threadIdx.x % warp_lanes - member);
      if ((__ballot_sync(all_lanes, op.is_final(total)) & team) != 0) open = false;
    }
  }
  return combine_lanes(total, lanes, op);
}

template <class Result, class Rows, class Op>
__device__ Result combine_piece(const Rows& rows, const Tile& piece, const Op& op,
                                bool wanted = true) {
  const Index rest = rows.extents().rows.begin(piece.first_row + 1) - piece.first_element;
  return combine_windows<Result>(rows.cursors(piece)(0).first, piece.element_count, rest,
                                 warp_lanes, wanted, op);
}

/// A warp takes each tile, and leaves a piece's result at its number.
template <class Rows, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    visit_later_pieces(Rows rows, Op op, const Result* out, Result* partials) {
  const Index number = global_thread() / warp_lanes;
  if (number >= rows.plan.tile_count) return;
  const Tile tile = tile_at(rows.extents(), rows.plan, number, Rows::capacity);
  if (!tile.is_piece()) return;
  const Result so_far = out[tile.first_row];
  const bool is_first = first_column_of(rows.extents(), tile) == 0;
  bool wanted = !is_first;
  if constexpr (can_stop_early<Op>) wanted = wanted && !op.is_final(so_far);
  const Result total = combine_piece<Result>(rows, tile, op, wanted);
  if (threadIdx.x % warp_lanes == 0) partials[number] = is_first ? so_far : total;
}

template <class ViewType, class Op, class Result>
void finish_long_rows(const char* name, const ViewType& view, const Op& op, Result* out,
                      const Stream& stream) {
  with_rows(view, [&](auto rows) {
    if (rows.plan.long_row_count == 0) return;
    join_long_rows(name, rows, op, Join::row_to_out, out, stream, [&](Result* partials) {
      launch(name, visit_later_pieces<decltype(rows), Op, Result>,
             blocks_for(rows.plan.tile_count * warp_lanes), stream, rows, op, out, partials);
    }).release();
  });
}

}  // namespace layoutbench::detail
