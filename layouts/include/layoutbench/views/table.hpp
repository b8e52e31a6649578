#pragma once

#include <layoutbench/views/view.hpp>

namespace layoutbench {

/// A row as a struct that holds an array.
template <class T>
struct Span {
  T* data;
  Index size;
};

/// A real `T**` or `T***`, or an array of Spans: one pointer hop per level. It promises nothing
/// about where rows lie.
struct TableMapping : MappingBase {
  static constexpr bool contiguous_rows = true;

  void* table = nullptr;
  /// 1 where each row's pointer is followed by its size, as in a Span; else 0. Rank 2 only.
  unsigned span_shift = 0;

  template <int Rank>
  LB_HOST_DEVICE std::byte* address(const Extents&, RowId id, Index column,
                                    Index element_bytes) const {
    void* const* entries = static_cast<void**>(table);
    void* row =
        Rank == 2 ? entries[id.row << span_shift] : static_cast<void**>(entries[id.plane])[id.row];
    return static_cast<std::byte*>(row) + column * element_bytes;
  }

  LB_HOST_DEVICE Index row_size(const Extents& extents, Index leaf) const {
    return span_shift != 0 ? static_cast<const Span<std::byte>*>(table)[leaf].size
                           : extents.rows.size(leaf);
  }
};

}  // namespace layoutbench
