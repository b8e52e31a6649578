#pragma once

#include <layoutbench/schedules/plain_cases.hpp>
#include <layoutbench/schedules/tuning.hpp>

// A square matrix of 35,000 to 200,000 rows has a look-up table that just misses the L1 cache. If
// its rows are about equal, the textbook's threads all run at once and in step, and so read only a
// window of that table, which fits. Tiles then lose on scattered look-ups, and bands do not. Bands
// are slower where the look-ups are close together anyway, so only these shapes get them.
namespace layoutbench::detail {

/// The rows that hold an array's elements, as if all others were empty.
struct FullRows {
  double size;
  double count;
  /// The longest row, over `size`.
  double spread;

  explicit FullRows(const Extents& extents)
      : size(larger(1.0F, extents.plan.sizes.weighted)),
        count(static_cast<double>(extents.element_count) / size),
        spread(static_cast<double>(extents.rows.max_size) / size) {}

  bool equal() const { return spread <= 1.02; }
};

inline Index whole_bands(double wanted, double most) {
  return static_cast<Index>(larger(1.0, smaller(wanted, most)));
}

struct WindowLimits {
  /// The textbook's time rises in steps, with each further block on an SM.
  double most_rows;
  double most_spread;
  double least_unequal_size;
  double most_bands;
  double least_band_columns;
};

/// The first that has room for the rows applies.
inline constexpr WindowLimits window_limits[] = {
    {55'000, 1.4, 60, 1, 54}, {68'000, 1.4, 40, 2, 54}, {102'000, 1.2, 85, 2, 28}};
/// Through pointers the tiles are slower, so equal rows get more bands, and more of them get any.
inline constexpr WindowLimits separate_window_limits{135'000, 1, 0, 3, 28};

/// Nearly all rows are full.
inline Index even_windows(const FullRows& full, bool solid) {
  if (full.count < 35'000 || full.size < 40) return 0;
  const auto bands = [&](const WindowLimits& limits) -> Index {
    const bool is_even =
        full.spread <= limits.most_spread && full.size >= limits.least_unequal_size;
    if (full.count > limits.most_rows || !(full.equal() || is_even)) return 0;
    // Only columns that most rows reach make a band.
    return whole_bands(limits.most_bands,
                       (2 - full.spread) * full.size / limits.least_band_columns);
  };
  if (!solid && full.equal() && full.count > window_limits[1].most_rows)
    return bands(separate_window_limits);
  for (const WindowLimits& limits : window_limits) {
    if (full.count <= limits.most_rows) return bands(limits);
  }
  // Rows as long as these are not staged in any case.
  return full.size >= least_half_band ? bands(separate_window_limits) : 0;
}

/// Full rows among short ones, each of which costs as much in every band.
inline Index gapped_windows(const FullRows& full, double rows) {
  if (rows < 48'000 || rows > 200'000 || full.count < 30'000 || full.count > 105'000) return 0;
  if (full.spread > 1.13 || full.size < 60) return 0;
  const double mean = full.size * full.count / rows;
  return whole_bands(rows / 36'000 + 0.5, smaller(mean / 17, full.size / 30));
}

/// Wide elements have a table of twice the size, so that only long rows can be cut finely enough.
inline Index wide_windows(const FullRows& full, double rows) {
  if (rows >= 55'000 && rows <= 105'000 && full.count >= 45'000 && full.spread <= 1.05 &&
      full.size >= 120) {
    return whole_bands(rows / 20'000 + 0.5, full.size / 40);
  }
  const bool is_small = rows <= smaller(window_limits[1].most_rows, 1.1 * full.count);
  return is_small ? smaller<Index>(even_windows(full, true), 1) : 0;
}

/// The bands that bring a zip's look-ups into the L1 cache, or 0 where none do or need to.
inline Index window_count(const Extents& extents, Index element_bytes, bool solid) {
  if (!extents.planes.uniform) return 0;
  const FullRows full(extents);
  const auto rows = static_cast<double>(extents.rows.count);
  if (element_bytes >= 8) return wide_windows(full, rows);
  return rows > 1.1 * full.count ? gapped_windows(full, rows) : even_windows(full, solid);
}

/// Among many empty rows, bands of such short ones are slower than the textbook's kernel on
/// scattered look-ups; unless its threads all start in a few banks of the cache.
inline bool has_short_gapped_rows(const Extents& extents, Index element_bytes) {
  const FullRows full(extents);
  const auto rows = static_cast<double>(extents.rows.count);
  return element_bytes <= 4 && extents.planes.uniform && rows >= 95'000 &&
         rows > 1.1 * full.count && gapped_windows(full, rows) != 0 && full.size < 112 &&
         extents.rows.max_size % 32 != 0;
}

}  // namespace layoutbench::detail
