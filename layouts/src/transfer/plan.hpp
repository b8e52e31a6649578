#pragma once

#include <layoutbench/schedules/tiles.hpp>
#include <layoutbench/shape.hpp>

#include <vector>

namespace layoutbench::detail {

struct HostPlan {
  std::vector<Tile> tiles;
  std::vector<LongRow> long_rows;
  unsigned most_rows = 0;
  RowSizes sizes;
};

/// Cuts a shape into tiles. It searches for each tile's end, so the cost is per tile, not per row.
HostPlan make_plan(const Shape& shape, Index element_bytes);

}  // namespace layoutbench::detail
