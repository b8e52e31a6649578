#pragma once

#include <layoutbench/detail/operands.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

// The plain ways to give each thread its work: a row, or an element.
namespace layoutbench::detail {

/// Threads for each plane of a rank-3 array. They stride over its rows.
LB_HOST_DEVICE inline Index threads_per_plane(const Extents& extents) {
  return extents.rows.count == 0 ? 0 : divide_up(extents.rows.count, extents.planes.count);
}

template <class ViewType>
Index blocks_for_rows(const ViewType& view) {
  return blocks_for(ViewType::rank == 2 ? view.rows()
                                        : view.planes() * threads_per_plane(view.extents));
}

/// Calls `body(id, leaf, size)` for the rows of this thread.
template <class ViewType, class Body>
__device__ void own_rows(const ViewType& view, const Body& body) {
  const Extents& extents = view.extents;
  const Index thread = global_thread();
  if constexpr (ViewType::rank == 2) {
    if (thread >= extents.rows.count) return;
    const Index row = view.stored_row(thread);
    body(RowId{0, row}, row, view.mapping.row_size(extents, row));
  } else {
    const Index stride = threads_per_plane(extents);
    const Index plane = thread / stride;
    if (plane >= extents.planes.count) return;
    const Index first_leaf = extents.planes.begin(plane);
    const Index row_count = extents.planes.size(plane);
    for (Index row = thread % stride; row < row_count; row += stride) {
      body(RowId{plane, row}, first_leaf + row, extents.rows.size(first_leaf + row));
    }
  }
}

/// Calls `body(id, column)` for this thread's element of a rectangular array. Neighbouring threads
/// take neighbouring addresses, as anyone would arrange who chose the layout.
template <class ViewType, class Body>
__device__ void own_element(const ViewType& view, const Body& body) {
  const Extents& extents = view.extents;
  const Index thread = global_thread();
  if (thread >= extents.element_count) return;
  constexpr bool along_rows = ViewType::Mapping::contiguous_rows;
  const Index inner = along_rows ? extents.rows.max_size : extents.rows.count;
  const Index slow = thread / inner;
  const Index fast = thread - slow * inner;
  body(extents.row_id<ViewType::rank>(along_rows ? slow : fast), along_rows ? fast : slow);
}

}  // namespace layoutbench::detail
