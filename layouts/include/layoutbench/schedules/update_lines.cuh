#pragma once

#include <layoutbench/schedules/lines.cuh>
#include <layoutbench/schedules/own_tile.cuh>
#include <layoutbench/views/sliced.hpp>

// Updates interleaved rows. A warp takes 32 neighbouring rows, a stretch of columns at a time.
namespace layoutbench::detail {

/// Applies `op` to `address(i)` for i = first, first + Step, ... below `end`, and zeroes the rest
/// below `padded_end`. Each batch of loads is issued before any of its stores, which the compiler
/// could not arrange: the rows might overlap.
template <class T, unsigned Step, class Op, class Address>
__device__ void update_strided(unsigned first, unsigned end, unsigned padded_end, const Op& op,
                               const Address& address) {
  using Value = std::remove_const_t<T>;
  constexpr unsigned batch = sizeof(T) <= 16 ? 8 : 1;
#pragma unroll 1
  for (unsigned base = first; base < padded_end; base += batch * Step) {
    Slots<Value, batch> values;
    clear(values);
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) {
      if (base + k * Step < end) values[k] = *address(base + k * Step);
    }
    end_of_loads();
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) {
      // A copy, so that the compiler sees when an `op` that only writes needs no load.
      Slots<Value, 1> result;
      clear(result);
      if (base + k * Step < end) {
        result[0] = values[k];
        op(static_cast<T&>(result[0]));
      }
      if constexpr (!std::is_const_v<T>) {
        if (base + k * Step < padded_end) *address(base + k * Step) = result[0];
      }
    }
  }
}

template <class ViewType>
inline constexpr bool is_sliced = std::is_same_v<typename ViewType::Mapping, SlicedMapping>;

/// The rows that share a 32-byte sector. Storing a part of one makes DRAM read the rest, so a
/// slice's padding is written along with the elements beside it.
template <class ViewType, class T = typename ViewType::Element>
inline constexpr unsigned sector_rows =
    is_sliced<ViewType> && !std::is_const_v<T> && divides_16(sizeof(T)) ? 32 / sizeof(T) : 1;

/// With no second pass to pay for, a thread for each stretch is best, up to many times what the GPU
/// holds at once.
inline Index updaters_per_line(Index line_count, Index longest_size) {
  constexpr Index most_threads = Index{1} << 22;
  if (longest_size < Index{3} * line_stretch) return 1;
  return smaller(divide_up(longest_size, line_stretch), divide_up(most_threads, line_count));
}

/// Neighbouring warps take the `shares` of the same rows, which follow each other in memory. Rows
/// past `size_limit` are left alone.
template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads)
    update_line_shares(ViewType view, unsigned size_limit, unsigned shares, Op op) {
  using T = typename ViewType::Element;
  const Index warp = global_thread() / warp_lanes;
  // Rows are shared only among few warps.
  const Index slice = shares == 1 ? warp : static_cast<unsigned>(warp) / shares;
  const auto share = static_cast<unsigned>(warp - slice * shares);
  const Index leaf = slice * warp_lanes + threadIdx.x % warp_lanes;
  const Index whole_size = leaf < view.rows() ? view.extents.rows.size(leaf) : 0;
  const auto size = static_cast<unsigned>(whole_size > size_limit ? 0 : whole_size);
  unsigned padded_size = size;
#pragma unroll
  for (unsigned step = 1; step < sector_rows<ViewType>; step *= 2) {
    padded_size = larger(padded_size, from_partner_lane(padded_size, step));
  }
  if (whole_size > size_limit || padded_size == 0) return;

  const RowId id = view.extents.template row_id<ViewType::rank>(leaf);
  T* const start = view.address(id, 0);
#pragma unroll 1
  for (unsigned first = share * line_stretch; first < padded_size; first += shares * line_stretch) {
    const auto up_to = [&](unsigned end) {
      return smaller(larger(end, first) - first, line_stretch);
    };
    update_strided<T, 1>(0, up_to(size), up_to(padded_size), op, [&](unsigned i) {
      const Index column = Index{first} + i;
      return is_sliced<ViewType> ? start + column * SlicedMapping::slice_rows
                                 : view.address(id, column);
    });
  }
}

template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads) update_interleaved_pieces(ViewType view, Op op) {
  const Tile tile = tile_at(view.extents, blockIdx.x, capacity_of<ViewType>);
  if (!tile.is_piece()) return;
  const RowId id = tile.row_id<ViewType::rank>(view.extents, 0);
  const Index first = first_column_of(view.extents, tile);
  update_strided<typename ViewType::Element, block_threads>(
      threadIdx.x, tile.element_count, tile.element_count, op,
      [&](unsigned i) { return view.address(id, first + i); });
}

template <class ViewType, class Op>
void update_lines(const char* name, const ViewType& view, const Op& op, const Stream& stream) {
  const Extents& extents = view.extents;
  const Index limit = interleaved_row_limit(view);
  const Index threads = round_up(view.rows(), warp_lanes);
  const Index shares = updaters_per_line(threads, smaller(limit, extents.rows.max_size));
  launch(name, update_line_shares<ViewType, Op>, blocks_for(threads * shares), stream, view,
         static_cast<unsigned>(limit), static_cast<unsigned>(shares), op);
  if (extents.rows.max_size <= limit) return;
  launch(name, update_interleaved_pieces<ViewType, Op>, extents.plan.tile_count, stream, view, op);
}

}  // namespace layoutbench::detail
