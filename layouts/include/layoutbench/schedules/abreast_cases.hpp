#pragma once

#include <layoutbench/schedules/plain_cases.hpp>

// A square matrix of 35,000 to 200,000 rows has a look-up table that just misses the L1 cache. If
// its longer rows are about equal, the textbook's threads all run at once and in step, and so read
// only a window of that table, which fits. Tiles then lose on scattered look-ups, and rows taken
// abreast do not. Tiles are faster where the look-ups are close together, so they keep the rest.
namespace layoutbench::detail {

/// The rows that hold an array's elements, as if all others were empty.
struct FullRows {
  double size;
  double count;
  /// The longest row, over `size`.
  double spread;
  bool has_gaps;

  explicit FullRows(const Extents& extents)
      : size(larger(1.0F, extents.plan.sizes.weighted)),
        count(static_cast<double>(extents.element_count) / size),
        spread(static_cast<double>(extents.rows.max_size) / size),
        has_gaps(static_cast<double>(extents.rows.count) > 1.1 * count) {}
};

/// Shorter rows have too few windows to a table. That of wide elements is twice the size.
inline double least_abreast_size(Index rows, const FullRows& full, Index element_bytes) {
  if (element_bytes < 8) return full.has_gaps ? 60 : 40;
  if (rows > 125'000) return 180;
  return full.has_gaps || rows > 68'000 ? 90 : 40;
}

inline bool suits_abreast(const Extents& extents, Index element_bytes, bool solid) {
  const Index rows = extents.rows.count;
  if (rows < 35'000 || rows > 200'000) return false;
  // Where planes differ, the textbook keeps in step only behind pointers, or if they are tiny.
  const FullRows full(extents);
  const bool searches = !extents.planes.uniform;
  const bool in_step =
      !solid || (extents.planes.max_size <= 2 && element_bytes <= 4 && full.size >= 64);
  if (searches && !(in_step && has_even_planes(extents))) return false;
  if (extents.rows.max_size >= Index{1} << 30) return false;
  // Equal rows of this length have so many bands that those keep to a window too.
  if (extents.rectangular() && extents.rows.max_size >= 600) return false;
  if (full.spread > (rows <= 75'000 ? 1.4 : 1.2)) return false;
  // With fewer, the textbook waits for each of its steps; with more, its rows crowd out the window.
  const double least_count = rows < 50'000 ? 33'000 : 18'000;
  double most_count = 135'000;
  if (solid && full.size < 112) most_count = 105'000;
  if (searches && full.size >= 112) most_count = 160'000;
  return full.count >= least_count && full.count <= most_count &&
         full.size >= least_abreast_size(rows, full, element_bytes);
}

/// Among many empty rows, the textbook's kernel does as well on such short ones; unless its threads
/// all start in a few banks of the cache.
inline bool has_short_gapped_rows(const Extents& extents, Index element_bytes) {
  const FullRows full(extents);
  return element_bytes <= 4 && extents.rows.count >= 95'000 && full.has_gaps && full.size < 90 &&
         extents.rows.max_size % 32 != 0 && suits_abreast(extents, element_bytes, true);
}

/// Behind a `T***` of tiny planes, the search for a row's plane takes all that these rows gain
/// abreast. The textbook needs none.
inline bool has_short_searched_rows(const Extents& extents, Index element_bytes) {
  if (element_bytes > 4 || extents.planes.uniform || extents.planes.max_size > 2) return false;
  const FullRows full(extents);
  return extents.rows.count >= 70'000 && full.count <= 112'000 &&
         full.size < (full.has_gaps ? 100 : 75) && suits_abreast(extents, element_bytes, false);
}

/// In a small array, tiles do not make up for the textbook's window on rows that are too short to
/// be taken abreast among empty ones, or whose second pass abreast would be nearly empty.
inline bool has_few_window_rows(const Extents& extents, Index element_bytes, bool solid) {
  const FullRows full(extents);
  const Index rows = extents.rows.count;
  const bool in_step = extents.planes.uniform ||
                       (!solid && extents.planes.max_size <= 3 && has_even_planes(extents));
  if (element_bytes > 4 || !in_step || rows < 75'000 || rows > 160'000) return false;
  if (!has_at_most_mib(extents, element_bytes, 25) || full.spread > 1.2) return false;
  return full.has_gaps ? full.size > 32 && full.size < 60 : full.size > 48 && full.size < 56;
}

}  // namespace layoutbench::detail
