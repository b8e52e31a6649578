#pragma once

#include <layoutbench/schedules/combine.cuh>
#include <layoutbench/schedules/later_pass.cuh>
#include <layoutbench/schedules/plain_cases.hpp>
#include <layoutbench/schedules/plane_search.cuh>
#include <layoutbench/schedules/staged_tile.cuh>

// Shares rows among lanes, for a functor that takes overlapping windows. A first pass leaves in
// `out` the result of each whole row, and of each long row's first piece. The later pieces are read
// only if that result is not yet final, so a search with an early match skips them.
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
__device__ Result combine_piece(const Rows& rows, const Tile& piece, const Op& op) {
  const Index rest = rows.extents().rows.begin(piece.first_row + 1) - piece.first_element;
  return combine_windows<Result>(rows.start(piece).first, piece.element_count, rest, warp_lanes,
                                 true, op);
}

/// log2 of the lanes for each row: enough to fill the GPU, as long as each has a few windows.
inline unsigned window_lane_shift(const Extents& extents) {
  const Index most = smaller(wave_threads / extents.rows.count,
                             static_cast<Index>(extents.plan.sizes.weighted) / window_elements / 4);
  unsigned shift = 0;
  while ((2U << shift) <= smaller<Index>(most, warp_lanes)) ++shift;
  return shift;
}

inline bool has_outlying_strings(const Extents& extents) {
  return static_cast<Index>(extents.plan.sizes.weighted) > outlier_text_elements &&
         extents.plan.sizes.weighted > 4 * mean_row_size(extents);
}

/// A few rows that would keep the rest of their warp waiting get all of it, one after another.
template <class ViewType, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    visit_row_starts(ViewType view, CursorOf<ViewType> block, unsigned shift, Op op, Result* out) {
  let_later_pass_start();
  const Extents& extents = view.extents;
  const auto visit = [&](Index leaf, std::uintptr_t address, Index size, unsigned lanes,
                         bool has_row) {
    const Result total =
        combine_windows<Result>(global_pointer<const typename ViewType::Element>(address),
                                static_cast<unsigned>(smaller<Index>(size, capacity_of<ViewType>)),
                                size, lanes, has_row, op);
    if (has_row && (threadIdx.x & (lanes - 1)) == 0) out[leaf] = total;
  };
  const unsigned lane = threadIdx.x % warp_lanes;
  const unsigned leader = lane >> shift << shift;
  const Index own = global_thread() >> shift;
  const Index leaf = smaller(own, extents.rows.count - 1);
  const Index size = extents.rows.size(leaf);
  // A solid block, where there is one, saves the search for the row's plane.
  const std::uintptr_t address =
      global_address(ViewType::rank == 3 && block.first != nullptr
                         ? block.first + extents.rows.begin(leaf)
                         : view.address(row_id_by_warp<ViewType::rank>(extents, leaf), 0));
  const bool is_outlier = own == leaf && size > outlier_text_elements << shift;
  unsigned left = __ballot_sync(all_lanes, is_outlier && lane == leader);
  if (static_cast<unsigned>(__popc(left)) << shift > most_outlier_lanes) left = 0;
  visit(leaf, address, size, 1U << shift, own == leaf && (left >> leader & 1) == 0);
  for (; left != 0; left &= left - 1) {
    const int owner = __ffs(static_cast<int>(left)) - 1;
    // Not from_lane(): nvcc 13.0 never ends if global_pointer() gets an address made of words.
    visit((global_thread() - lane + owner) >> shift, __shfl_sync(all_lanes, address, owner),
          __shfl_sync(all_lanes, size, owner), warp_lanes, true);
  }
}

/// Leaves each piece's result at its tile's number. Each lane looks at a tile, and its warp then
/// takes those that need reading, so that pieces which do not cost next to nothing.
template <class Rows, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    visit_later_pieces(Rows rows, Op op, const Result* out, Result* partials) {
  let_later_pass_start();
  const Extents& extents = rows.extents();
  const Index warps = Index{gridDim.x} * (block_threads / warp_lanes);
  const unsigned lane = threadIdx.x % warp_lanes;
  const auto tile_of = [&](Index number) {
    return tile_at(extents, static_cast<unsigned>(number), Rows::capacity);
  };
  const auto needs_reading = [&](Index number) {
    const Tile tile = tile_of(number);
    if (!tile.is_piece()) return false;
    const bool is_first = first_column_of(extents, tile) == 0;
    wait_for_earlier_pass();
    const Result so_far = out[tile.first_row];
    bool skip = is_first;
    if constexpr (can_stop_early<Op>) skip = skip || op.is_final(so_far);
    if (skip) partials[number] = is_first ? so_far : static_cast<Result>(op.identity());
    return !skip;
  };
  for (Index base = global_thread() / warp_lanes; base < extents.plan.tile_count;
       base += warps * warp_lanes) {
    const Index own = base + lane * warps;
    unsigned left = __ballot_sync(all_lanes, own < extents.plan.tile_count && needs_reading(own));
    for (; left != 0; left &= left - 1) {
      const Index number = base + (__ffs(static_cast<int>(left)) - 1) * warps;
      const Result total = combine_piece<Result>(rows, tile_of(number), op);
      if (lane == 0) partials[number] = total;
    }
  }
}

}  // namespace layoutbench::detail
