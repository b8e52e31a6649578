#pragma once

#include <layoutbench/views/extents.hpp>

// Where a thread for each row or element is already balanced and coalesced enough, tiles and
// batches only add to it. The tuned schedules then run the textbook's kernel. The limits are where
// the two cross on an H200, for 4-byte and 8-byte elements at 32 MiB.
namespace layoutbench::detail {

/// No row is long, and the rows of a warp span few lines.
inline bool has_short_rows(const Extents& extents, Index element_bytes) {
  const Index longest = extents.rows.max_size;
  if (longest <= 8 && longest * element_bytes <= 64) return true;
  return longest <= 32 && longest * element_bytes <= 512 &&
         extents.element_count * element_bytes <= extents.rows.count * 48;
}

/// Interleaved rows that fill the GPU with a thread each, and are soon done.
inline bool has_many_short_lines(const Extents& extents) {
  return extents.rows.count >= 100000 && extents.rows.max_size <= 128;
}

/// Finding a row costs more than is saved on its elements.
inline bool has_tiny_rows(const Extents& extents, bool contiguous_rows) {
  return extents.rectangular() && extents.rows.max_size <= (contiguous_rows ? 1 : 3);
}

/// Marching leaves most of each sector or most of its steps unused.
inline bool is_too_thin_to_march(const Extents& extents) {
  return smaller(extents.rows.max_size, extents.planes.max_size) < 8;
}

}  // namespace layoutbench::detail
