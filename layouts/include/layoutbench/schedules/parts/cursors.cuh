#pragma once

#include <layoutbench/detail/sources.hpp>
#include <layoutbench/schedules/parts/loads.cuh>

// How a kernel steps along a row.
namespace layoutbench::detail {

template <class T, class U, class At>
__device__ Cursor<T, U, At> in_global_memory(Cursor<T, U, At> cursor) {
  cursor.first = in_global_memory(cursor.first);
  if constexpr (Cursor<T, U, At>::zipped) cursor.second = in_global_memory(cursor.second);
  return cursor;
}

/// Gives the cursor at each place of any row, which it looks up only once if it can.
template <class Source>
struct RowCursors {
  using Mapping = typename Lead<Source>::Mapping;
  static constexpr Index step = Mapping::contiguous_rows ? 1 : Mapping::padded_slice_rows;
  const Source* source;
  RowId id;
  Index first;
  /// Keeping in_global_memory() of it here crashes nvcc 13.0.
  CursorOf<Source> start;

  __device__ RowCursors(const Source& of, RowId row, Index column = 0)
      : source(&of), id(row), first(column), start(cursor_at(of, row, column)) {}

  __device__ CursorOf<Source> operator()(Index i) const {
    return step != 0 ? in_global_memory(start).ahead(i, step) : cursor_at(*source, id, first + i);
  }
  __device__ RowCursors operator+(Index i) const {
    RowCursors later = *this;
    later.first += i;
    later.start = start.ahead(i, step);
    return later;
  }
};

}  // namespace layoutbench::detail
