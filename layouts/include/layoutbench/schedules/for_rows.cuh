#pragma once

#include <layoutbench/schedules/long_rows.cuh>
#include <layoutbench/schedules/staged_tile.cuh>
#include <layoutbench/schedules/textbook.cuh>

namespace layoutbench::detail {

/// Staging separate rows takes a look-up for each element, which is too dear for a byte or two.
template <class T>
inline constexpr bool is_worth_gathering = sizeof(T) >= 4;

template <class Rows, class Op, class Result>
__device__ void visit_whole_rows(const Rows& rows, const Tile& tile, const Op& op, Result* out) {
  using T = typename Rows::CursorType::First;
  if constexpr (!is_worth_gathering<T> && !std::is_same_v<typename Rows::Marks, Absent>) {
    const TileOffsets offsets(rows.extents().rows, tile);
    for (unsigned row = threadIdx.x; row < tile.row_count; row += block_threads) {
      const T* first =
          rows.source.address(tile.row_id<decltype(rows.source)::rank>(rows.extents(), row), 0);
      out[row] = op(RowSpan<T, unsigned>{in_global_memory(first), offsets[row + 1] - offsets[row]});
    }
  } else {
    __shared__ StagedTile<Rows, T> staged;
    const unsigned bias = staged.load(rows, tile, op);
    for (unsigned row = threadIdx.x; row < tile.row_count; row += block_threads) {
      const unsigned begin = staged.start(row);
      out[row] =
          op(RowSpan<T, unsigned>{staged.values() + (bias + begin), staged.start(row + 1) - begin});
    }
  }
}

template <class Rows, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    visit_tiles(Rows rows, Op op, Result* partials, Result* out) {
  using T = typename Rows::CursorType::First;
  const Tile tile = own_tile(rows.extents(), Rows::capacity);
  if (!tile.is_piece()) return visit_whole_rows(rows, tile, op, out + tile.first_row);
  const T* first = rows.start(tile).first;
  const Index rest_of_row = rows.extents().rows.begin(tile.first_row + 1) - tile.first_element;
  if constexpr (takes_windows<Op>) {
    constexpr Index width = divide_up(Rows::capacity, block_threads);
    const Index begin = threadIdx.x * width;
    Result total = op.identity();
    if (begin < tile.element_count) {
      const Index end = smaller<Index>(begin + width, tile.element_count) + op.overlap();
      total = op(RowSpan<T>{first + begin, smaller(end, rest_of_row) - begin});
    }
    total = combine_block(total, op);
    if (threadIdx.x == 0) partials[blockIdx.x] = total;
  } else if (threadIdx.x == 0 && first_column_of(rows.extents(), tile) == 0) {
    out[tile.first_row] = op(RowSpan<T>{first, rest_of_row});
  }
}

}  // namespace layoutbench::detail

namespace layoutbench::tuned {

template <class ViewType, class Op, class Result>
void for_rows(const ViewType& view, const Op& op, Result* out, const Stream& stream) {
  using namespace detail;
  if constexpr (ViewType::Mapping::contiguous_rows && can_stage<typename ViewType::Element>) {
    require_plan(view.extents);
    // Each row would get a thread anyway, and tiles would only leave some idle.
    if (!is_worth_gathering<typename ViewType::Element> && ViewType::rank == 2 &&
        view.solid_block() == nullptr && view.extents.plan.long_row_count == 0) {
      return textbook::for_rows(view, op, out, stream);
    }
    const auto first_pass = [&](Result* partials) {
      with_rows(view, [&](auto rows) {
        launch("for_rows", visit_tiles<decltype(rows), Op, Result>, view.extents.plan.tile_count,
               stream, rows, op, partials, out);
      });
    };
    if constexpr (takes_windows<Op>) {
      with_long_rows("for_rows", view.extents, capacity_of<ViewType>, op, out, stream, first_pass);
    } else {
      first_pass(nullptr);
    }
  } else {
    // Interleaved rows are made for a thread each, and huge elements are read where they lie.
    textbook::for_rows(view, op, out, stream);
  }
}

}  // namespace layoutbench::tuned
