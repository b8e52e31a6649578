#include "transfer/plan.hpp"

#include <layoutbench/detail/threads.hpp>
#include <layoutbench/error.hpp>

#include <algorithm>
#include <limits>

namespace layoutbench::detail {
namespace {

/// Threads plan this many rows at a time. It is fixed, so that the plan, and with it the order of
/// every sum, is the same on every machine.
constexpr Index section_rows = Index{1} << 18;

/// The end of the longest run of rows from `first`, up to `last`, that has at most `capacity`.
Index end_of_run(const Level& rows, Index first, Index last, Index capacity) {
  const Index limit = rows.begin(first) + capacity;
  while (first < last) {
    const Index middle = first + (last - first + 1) / 2;
    if (rows.begin(middle) <= limit) {
      first = middle;
    } else {
      last = middle - 1;
    }
  }
  return first;
}

void plan_section(const Shape& shape, Index row, Index last_row, Index capacity, HostPlan& plan) {
  const Level& rows = shape.rows();
  while (row < last_row) {
    const Index end = end_of_run(rows, row, std::min(row + tile_rows, last_row), capacity);
    const Index plane = shape.planes().group_of(row);
    const auto add = [&](Index first, Index last, Index more_planes) {
      plan.tiles.push_back({first, row, plane, static_cast<std::uint32_t>(more_planes),
                            static_cast<std::uint16_t>(last - first),
                            static_cast<std::uint16_t>(end - row)});
    };
    if (end > row) {
      add(rows.begin(row), rows.begin(end), shape.planes().group_of(end - 1) - plane);
      row = end;
      continue;
    }
    plan.long_rows.push_back({row, plan.tiles.size(), divide_up(rows.size(row), capacity)});
    for (Index first = rows.begin(row); first < rows.begin(row + 1); first += capacity) {
      add(first, std::min(first + capacity, rows.begin(row + 1)), 0);
    }
    ++row;
  }
}

/// From at most 512 evenly spaced warps' worth of rows. There must be rows.
RowSizes sample_sizes(const Level& rows) {
  constexpr Index warp_rows = 32;
  const Index warps = divide_up(rows.count(), warp_rows);
  const Index samples = std::min<Index>(warps, 512);
  double longest_sum = 0;
  double sum = 0;
  double square_sum = 0;
  for (Index sample = 0; sample < samples; ++sample) {
    const Index first = sample * warps / samples * warp_rows;
    double longest = 0;
    for (Index row = first; row < std::min(first + warp_rows, rows.count()); ++row) {
      const auto size = static_cast<double>(rows.size(row));
      longest = std::max(longest, size);
      sum += size;
      square_sum += size * size;
    }
    longest_sum += longest;
  }
  return {static_cast<float>(longest_sum) / static_cast<float>(samples),
          static_cast<float>(square_sum / std::max(sum, 1.0)),
          static_cast<float>(rows.empty_count()) / static_cast<float>(rows.count())};
}

}  // namespace

HostPlan make_plan(const Shape& shape, Index element_bytes) {
  if (shape.planes().count() > std::numeric_limits<std::uint32_t>::max()) {
    refuse("a ragged array holds fewer than 2^32 planes");
  }
  std::vector<HostPlan> sections(divide_up(shape.row_count(), section_rows));
  parallel_for(shape.row_count(), section_rows, [&](Index first, Index last) {
    plan_section(shape, first, last, tile_elements(element_bytes), sections[first / section_rows]);
  });
  HostPlan plan;
  for (const HostPlan& section : sections) {
    for (LongRow row : section.long_rows) {
      row.first_tile += plan.tiles.size();
      plan.long_rows.push_back(row);
    }
    plan.tiles.insert(plan.tiles.end(), section.tiles.begin(), section.tiles.end());
  }
  for (const Tile& tile : plan.tiles) {
    plan.most_rows = std::max<unsigned>(plan.most_rows, tile.row_count);
  }
  if (shape.row_count() != 0) plan.sizes = sample_sizes(shape.rows());
  return plan;
}

}  // namespace layoutbench::detail
