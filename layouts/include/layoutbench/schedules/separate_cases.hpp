#pragma once

#include <layoutbench/schedules/plain_cases.hpp>

// The plain cases of a reduction whose rows lie behind pointers.
namespace layoutbench::detail {

/// The search for a row's plane costs more than a short row does. The textbook needs none, and
/// loses little by it where planes have very few rows, or some more that are alike.
inline bool has_tiny_planes(const Extents& extents, bool zipped) {
  const Index most_rows = extents.planes.max_size;
  if (most_rows <= 5 && extents.rows.max_size <= 3) return true;
  if (zipped) return most_rows <= 2;
  return most_rows <= (extents.rows.uniform ? 8 : 3);
}

/// Short rows behind a `T***` whose planes differ. Tiles gain nothing where the elements are wide
/// and not zipped, and a small array has too few of them to share out evenly.
inline bool has_plain_planes(const Extents& extents, Index element_bytes, bool zipped) {
  const Index small_mib = zipped && mean_row_size(extents) >= 6 ? 44 : 22;
  return (element_bytes >= 8 && !zipped) || has_at_most_mib(extents, element_bytes, small_mib) ||
         has_tiny_planes(extents, zipped);
}

/// A large array repays a batch of loads for each short row, where their ends differ widely.
inline bool has_many_uneven_rows(const Extents& extents, Index element_bytes) {
  const double mean = mean_row_size(extents);
  return !has_at_most_mib(extents, element_bytes, 96) && mean >= 6 &&
         extents.rows.max_size * element_bytes <= 64 &&
         extents.plan.sizes.warp_longest >= 1.5 * mean;
}

/// A thread for each row is slow then.
inline bool has_rows_in_one_cache_bank(const Extents& extents, Index element_bytes) {
  return extents.rows.uniform && extents.rows.max_size * element_bytes % 64 == 0;
}

/// Chunks catch up only on somewhat longer rows where the array is small or each row has a plane to
/// find.
inline bool has_plain_even_rows(const Extents& extents, Index element_bytes, int rank) {
  if (element_bytes > 8 || !has_even_rows(extents, 1.3)) return false;
  if (has_rows_in_one_cache_bank(extents, element_bytes)) return false;
  const double mean = mean_row_size(extents);
  const bool searches = !extents.planes.uniform;
  if (element_bytes <= 4 && has_at_most_mib(extents, element_bytes, 20)) return mean < 44;
  if (has_at_most_mib(extents, element_bytes, searches ? 32 : 22)) return mean < 28;
  return rank == 3 && mean < (element_bytes == 8 ? 13.5 : 17.5) + (searches ? 4 : 0);
}

/// In the smallest arrays, chunks do not catch up on such rows even if many are shorter or empty.
inline bool has_few_middling_rows(const Extents& extents, Index element_bytes) {
  const Index longest = extents.rows.max_size;
  return element_bytes == 4 && longest > 32 && longest < 44 &&
         has_at_most_mib(extents, element_bytes, 20);
}

/// Short rows with a longer one to every warp or two. In a large array other warps fill the gaps
/// that those leave, and chunks cost more than the balance that they bring.
inline bool has_few_longer_rows(const Extents& extents, Index element_bytes, int rank,
                                bool zipped) {
  const double mean = mean_row_size(extents);
  const Index longest = extents.rows.max_size;
  if (element_bytes > 8 || mean > 13.5 || longest <= 32 || !ends_in_time(extents, element_bytes))
    return false;
  if (has_at_most_mib(extents, element_bytes, 40) && longest * element_bytes > 320) return false;
  const double steps = extents.plan.sizes.warp_longest;
  if (!zipped) {
    if (longest * element_bytes <= 160 && has_at_most_mib(extents, element_bytes, 22)) return true;
    return steps <= 32 && row_dispersion(extents) <= 8;
  }
  const bool wide = element_bytes == 8;
  if (steps <= 23.5 && row_dispersion(extents) <= 4.5 && (!wide || mean <= 7)) return true;
  // With a square matrix of this many rows, chunks lose on scattered look-ups until later.
  return !wide && extents.rows.count >= 5'500'000 && mean >= 3.5 && mean <= 9.5 &&
         steps <= (rank == 3 ? 30 : 35);
}

/// Rows past the short ones, behind a `T***` whose planes differ, that still do not repay a search.
inline bool has_costly_planes(const Extents& extents, Index element_bytes, bool zipped) {
  const Index most_rows = extents.planes.max_size;
  const Index longest = extents.rows.max_size;
  if (element_bytes > 8 || has_rows_in_one_cache_bank(extents, element_bytes)) return false;
  if (zipped) return most_rows <= 3 && longest <= 16 && has_at_most_mib(extents, element_bytes, 44);
  const Index longest_in_pairs = has_at_most_mib(extents, element_bytes, 36) ? 80 : 64;
  return (most_rows <= 3 && longest <= (most_rows == 3 ? 32 : longest_in_pairs)) ||
         (element_bytes == 8 && has_mostly_short_rows(extents, element_bytes));
}

inline bool has_plain_separate_rows(const Extents& extents, Index element_bytes, int rank,
                                    bool zipped) {
  if (!has_even_planes(extents)) return false;
  if (has_short_rows(extents, element_bytes)) {
    if (!extents.planes.uniform) return has_plain_planes(extents, element_bytes, zipped);
    return rank == 3 || !has_many_uneven_rows(extents, element_bytes);
  }
  if (!zipped && has_plain_even_rows(extents, element_bytes, rank)) return true;
  if (!zipped && has_few_middling_rows(extents, element_bytes)) return true;
  if (!extents.planes.uniform) return has_costly_planes(extents, element_bytes, zipped);
  return has_mostly_short_rows(extents, element_bytes) ||
         has_few_longer_rows(extents, element_bytes, rank, zipped);
}

}  // namespace layoutbench::detail
