#pragma once

#include <layoutbench/views/extents.hpp>

// Where a thread for each row or element is already balanced and coalesced enough, tiles and
// batches only add to it. The tuned schedules then run the textbook's kernel. The limits are where
// the two cross on an H100 or H200, for 4-byte and 8-byte elements from 20 to 160 MiB.
namespace layoutbench::detail {

/// There must be rows.
inline double mean_row_size(const Extents& extents) {
  return static_cast<double>(extents.element_count) / static_cast<double>(extents.rows.count);
}

/// No row is longer than `factor` times the mean, plus `slack`.
inline bool has_even_rows(const Extents& extents, double factor, double slack = 0) {
  return static_cast<double>(extents.rows.max_size) <= factor * mean_row_size(extents) + slack;
}

/// No row is long, and the rows of a warp span few lines.
inline bool has_short_rows(const Extents& extents, Index element_bytes) {
  const Index longest = extents.rows.max_size;
  return longest <= 32 && longest * element_bytes <= 512 &&
         (mean_row_size(extents) + 0.5) * static_cast<double>(element_bytes) <=
             static_cast<double>(32 + 8 * smaller<Index>(element_bytes, 8));
}

/// In a solid block, staging still pays for short rows that are uneven or nearly empty.
inline bool has_plain_solid_rows(const Extents& extents, Index element_bytes) {
  return extents.rows.uniform || (has_even_rows(extents, 1.5, 3) &&
                                  extents.element_count * element_bytes >= extents.rows.count * 12);
}

/// For a zip it pays on all short rows but equal ones of a few wide elements.
inline bool has_plain_solid_zip(const Extents& extents, Index element_bytes) {
  const Index size = extents.rows.max_size;
  return extents.rows.uniform && element_bytes >= 8 && size >= 3 && size < 8;
}

/// Through pointers, chunks catch up only on somewhat longer rows where the array is small or each
/// row has a plane to find. A thread for each row is slow if they all start in one bank of the
/// cache.
inline bool has_plain_separate_rows(const Extents& extents, Index element_bytes, int rank) {
  if (element_bytes > 8 || !has_even_rows(extents, 1.3)) return false;
  if (extents.rows.uniform && extents.rows.max_size * element_bytes % 64 == 0) return false;
  const double mean = mean_row_size(extents);
  if (extents.element_count * element_bytes <= Index{22} << 20) return mean < 28;
  return rank == 3 && mean < (element_bytes == 8 ? 13.5 : 17.5);
}

/// Equal rows of a zip that are too short to cut into bands, and so many that a thread for each
/// keeps every SM on the same few columns. Through pointers, nothing else is as kind to look-ups.
inline bool has_rows_in_step(const Extents& extents, Index element_bytes) {
  const LevelView& rows = extents.rows;
  return element_bytes <= 4 && rows.uniform && rows.count >= 85'000 && rows.count <= 110'000 &&
         rows.max_size >= 40 && rows.max_size < 56;
}

/// Interleaved rows that fill the GPU with a thread each, and are soon done or done together. A
/// thread that loads 8 bytes at a time does the work of two.
inline bool has_many_even_lines(const Extents& extents, Index load_bytes) {
  return extents.rows.count >= (load_bytes >= 8 ? 55'000 : 100'000) &&
         (extents.rows.max_size <= 128 || (extents.planes.uniform && has_even_rows(extents, 3)));
}

/// Finding a contiguous row costs more than is saved on its elements.
inline bool has_tiny_rows(const Extents& extents, Index element_bytes) {
  return extents.rectangular() && extents.rows.max_size <= (element_bytes >= 8 ? 3 : 1);
}

/// DRAM sets the pace for pitched rows of a few sectors, and does best with few of them in flight
/// and each sector written at once.
inline bool has_narrow_pitched_rows(const Extents& extents) { return extents.rows.max_size < 32; }

/// A batch of an interleaved row's elements gains nothing where it is mostly empty, where a warp's
/// rows are short and end together, or where wide elements are too few to fill the GPU in batches.
inline bool has_plain_lines(const Extents& extents, Index element_bytes) {
  const Index longest = extents.rows.max_size;
  if (!extents.planes.uniform) return false;
  if (longest <= 3) return true;
  if (!extents.rows.uniform) return longest <= 20 && has_even_rows(extents, 1, 1.5);
  return element_bytes >= 8 && extents.element_count * element_bytes <= Index{32} << 20;
}

/// Marching leaves much of each sector or of its steps unused. Wide elements have less to gain, and
/// with several planes take so many registers that short lines have too little in flight.
inline bool is_too_thin_to_march(Index along, Index across, Index element_bytes, int rank) {
  const bool wide = element_bytes >= 8;
  return along < (wide && rank == 3 ? 24 : 8) || across < (wide ? 24 : 12);
}

/// Many columns that are over before a warp's shuffles or a batch's look-ups have paid.
inline bool has_short_columns(const Extents& extents) {
  return extents.rows.max_size >= 16'000 && extents.rows.count <= 100;
}

/// Columns that fill the GPU with a thread each, which finds a plane once for all its rows.
inline bool has_many_columns(const Extents& extents) { return extents.rows.max_size >= 45'000; }

}  // namespace layoutbench::detail
