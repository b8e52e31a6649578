#pragma once

#include <layoutbench/schedules/lines.cuh>
#include <layoutbench/schedules/plain_cases.hpp>
#include <layoutbench/schedules/row_marks.cuh>
#include <layoutbench/schedules/textbook.cuh>
#include <layoutbench/schedules/update_pitched.cuh>

namespace layoutbench::detail {

/// Applies `op` to `address(i)` for i = first, first + Step, ... below `end`. Each batch of loads
/// is issued before any of its stores, which the compiler could not arrange: the rows might
/// overlap.
template <class T, unsigned Step, class Op, class Address>
__device__ void update_strided(unsigned first, unsigned end, const Op& op, const Address& address) {
  using Value = std::remove_const_t<T>;
  constexpr unsigned batch = sizeof(T) <= 16 ? 8 : 1;
#pragma unroll 1
  for (unsigned base = first; base < end; base += batch * Step) {
    T* places[batch];
    Slots<Value, batch> values;
    // Reads past the end repeat the first: with no branches, all loads overlap.
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) {
      places[k] = address(base + k * Step < end ? base + k * Step : base);
    }
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) values[k] = *places[k];
    end_of_loads();
#pragma unroll
    for (unsigned k = 0; k < batch; ++k) {
      if (base + k * Step >= end) continue;
      op(static_cast<T&>(values[k]));
      if constexpr (!std::is_const_v<T>) *places[k] = values[k];
    }
  }
}

template <class T>
inline constexpr unsigned block_in_flight =
    std::is_const_v<T> ? solid_read_packets : solid_update_packets;

template <class T>
inline constexpr unsigned run_elements =
    block_in_flight<T> * block_threads * packet_elements<std::remove_const_t<T>>;

/// A solid block needs no rows at all.
template <class T, class Op>
__global__ void __launch_bounds__(block_threads) update_block(T* block, Index count, Op op) {
  const Index first = Index{blockIdx.x} * run_elements<T>;
  update_run<block_in_flight<T>>(
      block + first, static_cast<unsigned>(smaller<Index>(run_elements<T>, count - first)), op);
}

/// Applies `op` to a tile of several rows, a batch of elements per thread at a time.
template <class T, class Marks, class Op>
__device__ void update_marked(const Marks& marks, unsigned count, const Op& op) {
  using Value = std::remove_const_t<T>;
  constexpr unsigned batch =
      sizeof(T) <= 16 ? smaller<unsigned>(row_update_elements, Marks::steps) : 1;
  // The threads are turned so that warps start on lines, at least within the first row. Those that
  // this puts before the tile take the last positions instead.
  const unsigned turn = divides_16(sizeof(T)) ? marks.first_address() % line_bytes / sizeof(T) : 0;
  const int turned = static_cast<int>(threadIdx.x - turn);
  const auto own = [&](unsigned step) {
    return step == 0 && turned < 0 ? turned + static_cast<int>(Marks::steps * block_threads)
                                   : turned;
  };
  const auto position = [&](unsigned step) { return own(step) + step * block_threads; };
#pragma unroll
  for (unsigned first = 0; first < Marks::steps; first += batch) {
    if (first * block_threads >= count + turn) break;
    T* places[batch];
    Slots<Value, batch> values;
    clear(values);
#pragma unroll
    for (unsigned k = 0; k < batch && first + k < Marks::steps; ++k) {
      places[k] = const_cast<T*>(marks.element(own(first + k), first + k));
    }
#pragma unroll
    for (unsigned k = 0; k < batch && first + k < Marks::steps; ++k) {
      if (position(first + k) < count) values[k] = *places[k];
    }
    end_of_loads();
#pragma unroll
    for (unsigned k = 0; k < batch && first + k < Marks::steps; ++k) {
      if (position(first + k) >= count) continue;
      op(static_cast<T&>(values[k]));
      if constexpr (!std::is_const_v<T>) *places[k] = values[k];
    }
  }
}

template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads,
                                  resident_blocks(streaming_blocks,
                                                  sizeof(typename ViewType::Element)))
    update_tiles(ViewType view, Op op) {
  using T = typename ViewType::Element;
  __shared__ RowMarks<ViewType> marks;
  const Tile tile = own_tile(view.extents, capacity_of<ViewType>);
  if (tile.element_count == 0) return;
  if (tile.row_count <= 1) {
    T* first = view.address(tile.row_id<ViewType::rank>(view.extents, 0),
                            first_column_of(view.extents, tile));
    return update_run<row_update_packets>(first, tile.element_count, op);
  }
  marks.build(view, tile, [](unsigned, unsigned) {});
  update_marked<T>(marks, tile.element_count, op);
}

/// With no second pass to pay for, a thread for each stretch is best, up to many times what the GPU
/// holds at once.
inline Index updaters_per_line(Index line_count, Index longest_size) {
  constexpr Index most_threads = Index{1} << 22;
  if (longest_size < Index{3} * line_stretch) return 1;
  return smaller(divide_up(longest_size, line_stretch), divide_up(most_threads, line_count));
}

template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads)
    update_line_shares(RowLines<ViewType> lines, Index shares, Op op) {
  const Index thread = global_thread();
  const Index share = thread / lines.source.rows();
  if (share >= shares) return;
  const Index leaf = thread - share * lines.source.rows();
  const RowId id = lines.place(leaf);
  const Index size = lines.size(leaf);
#pragma unroll 1
  for (Index first = share * line_stretch; first < size; first += shares * line_stretch) {
    update_strided<typename ViewType::Element, 1>(
        0, static_cast<unsigned>(smaller<Index>(size - first, line_stretch)), op,
        [&](unsigned i) { return lines.source.address(id, first + i); });
  }
}

template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads) update_interleaved_pieces(ViewType view, Op op) {
  const Tile tile = tile_at(view.extents, blockIdx.x, capacity_of<ViewType>);
  if (!tile.is_piece()) return;
  const RowId id = tile.row_id<ViewType::rank>(view.extents, 0);
  const Index first = first_column_of(view.extents, tile);
  update_strided<typename ViewType::Element, block_threads>(
      threadIdx.x, tile.element_count, op, [&](unsigned i) { return view.address(id, first + i); });
}

template <class ViewType>
bool updates_plainly(const ViewType& view) {
  const Extents& extents = view.extents;
  constexpr Index element_bytes = sizeof(typename ViewType::Element);
  if (!ViewType::Mapping::contiguous_rows) return has_plain_lines(extents, element_bytes);
  return has_tiny_rows(extents, element_bytes) ||
         (may_update_packets<ViewType> && extents.rectangular() &&
          has_narrow_pitched_rows(extents));
}

}  // namespace layoutbench::detail

namespace layoutbench::tuned {

template <class ViewType, class Op>
void for_each(const ViewType& view, const Op& op, const Stream& stream) {
  using namespace detail;
  using T = typename ViewType::Element;
  constexpr const char* name = "for_each";
  const Extents& extents = view.extents;
  if (extents.element_count == 0) return;
  if (T* block = view.solid_block()) {
    return launch(name, update_block<T, Op>, divide_up(extents.element_count, run_elements<T>),
                  stream, block, extents.element_count, op);
  }
  require_plan(extents);
  if constexpr (ViewType::Mapping::always_solid) {
    return;
  } else if (updates_plainly(view)) {
    textbook::for_each(view, op, stream);
  } else if constexpr (ViewType::Mapping::contiguous_rows) {
    if constexpr (may_update_packets<ViewType>) {
      if (has_packet_rows(view)) return update_pitched(name, view, op, stream);
    }
    launch(name, update_tiles<ViewType, Op>, extents.plan.tile_count, stream, view, op);
  } else {
    const Index limit = interleaved_row_limit(view);
    const Index shares = updaters_per_line(view.rows(), smaller(limit, extents.rows.max_size));
    launch(name, update_line_shares<ViewType, Op>, blocks_for(view.rows() * shares), stream,
           RowLines<ViewType>{view, limit}, shares, op);
    if (extents.rows.max_size <= limit) return;
    launch(name, update_interleaved_pieces<ViewType, Op>, extents.plan.tile_count, stream, view,
           op);
  }
}

}  // namespace layoutbench::tuned
