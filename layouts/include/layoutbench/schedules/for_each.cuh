#pragma once

#include <layoutbench/schedules/loads.cuh>
#include <layoutbench/schedules/plain_cases.hpp>
#include <layoutbench/schedules/plane_search.cuh>
#include <layoutbench/schedules/row_marks.cuh>
#include <layoutbench/schedules/textbook.cuh>
#include <layoutbench/schedules/update_lines.cuh>
#include <layoutbench/schedules/update_pitched.cuh>

namespace layoutbench::detail {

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
      if constexpr (!std::is_const_v<T>) store_whole(places[k], values[k]);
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
  prefetch_planes(view, tile);
  if (tile.row_count <= 1) {
    T* first = view.address(tile.row_id<ViewType::rank>(view.extents, 0),
                            first_column_of(view.extents, tile));
    return update_run<row_update_packets>(first, tile.element_count, op);
  }
  marks.build(view, tile, [](unsigned, unsigned) {});
  update_marked<T>(marks, tile.element_count, op);
}

template <class Op, class ViewType>
bool updates_plainly(const ViewType& view) {
  const Extents& extents = view.extents;
  constexpr Index element_bytes = sizeof(typename ViewType::Element);
  constexpr bool only_stores = std::is_same_v<Op, Assign<typename ViewType::Element>>;
  if (!ViewType::Mapping::contiguous_rows)
    return has_plain_lines(extents, element_bytes, only_stores);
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
  } else if (updates_plainly<Op>(view)) {
    textbook::for_each(view, op, stream);
  } else if constexpr (ViewType::Mapping::contiguous_rows) {
    if constexpr (may_update_packets<ViewType>) {
      if (has_packet_rows(view)) return update_pitched(name, view, op, stream);
    }
    launch(name, update_tiles<ViewType, Op>, extents.plan.tile_count, stream, view, op);
  } else {
    update_lines(name, view, op, stream);
  }
}

}  // namespace layoutbench::tuned
