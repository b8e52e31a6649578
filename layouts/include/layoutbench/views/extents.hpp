#pragma once

#include <layoutbench/config.hpp>

#include <cstdint>

namespace layoutbench {

/// A Level as kernels see it. The offsets are in device memory.
struct LevelView {
  /// count + 1 offsets, of one or two little-endian words. Null only if the level is uniform.
  const std::uint32_t* offsets = nullptr;
  Index count = 0;
  Index max_size = 0;
  /// 1 for 64-bit offsets, else 0. As a shift it keeps branches out of the loads.
  std::uint32_t wide = 0;
  bool uniform = true;

  LB_HOST_DEVICE const std::uint32_t* offsets_from(Index group) const {
    return offsets + (group << wide);
  }
  LB_HOST_DEVICE Index stored_begin(Index group) const {
    const std::uint32_t* words = offsets_from(group);
    return words[0] | (wide != 0 ? Index{words[1]} << 32 : 0);
  }
  LB_HOST_DEVICE Index begin(Index group) const {
    return offsets != nullptr ? stored_begin(group) : group * max_size;
  }
  LB_HOST_DEVICE Index size(Index group) const {
    return offsets != nullptr ? stored_begin(group + 1) - stored_begin(group) : max_size;
  }

  /// The group that holds `child`, known to be in [first, last].
  LB_HOST_DEVICE Index group_of(Index child, Index first, Index last) const {
    if (uniform) return child / max_size;
    while (first < last) {
      const Index middle = first + (last - first + 1) / 2;
      if (stored_begin(middle) <= child) {
        first = middle;
      } else {
        last = middle - 1;
      }
    }
    return first;
  }
};

/// A row by its plane and its number there. At rank 2 the plane is 0.
struct RowId {
  Index plane;
  Index row;
};

namespace detail {

struct Tile;
struct LongRow;

/// What the choice of a schedule needs to know of the rows' sizes, besides their mean and maximum.
struct RowSizes {
  /// The mean of the longest among 32 neighbouring rows: the steps of a warp with a thread on each.
  float warp_longest = 0;
  /// The mean over all elements of their row's size, which short rows hardly lower.
  float weighted = 0;
  float empty_share = 0;
};

/// How the tuned schedules share out an array: see schedules/tiles.hpp. The lists are in device
/// memory; a rectangular array has none, because arithmetic gives the same answers.
struct Plan {
  const Tile* tiles = nullptr;
  const LongRow* long_rows = nullptr;
  Index tile_count = 0;
  Index long_row_count = 0;
  /// Of any one tile.
  unsigned most_rows = 0;
  RowSizes sizes{};
};

}  // namespace detail

/// A Shape as kernels see it.
struct Extents {
  LevelView planes;
  LevelView rows;
  Index element_count = 0;
  detail::Plan plan;

  LB_HOST_DEVICE bool rectangular() const { return planes.uniform && rows.uniform; }

  template <int Rank>
  LB_HOST_DEVICE Index leaf_of(RowId id) const {
    return Rank == 2 ? id.row : planes.begin(id.plane) + id.row;
  }

  /// The row with this leaf index.
  template <int Rank>
  LB_HOST_DEVICE RowId row_id(Index leaf) const {
    if (Rank == 2) return {0, leaf};
    const Index plane = planes.group_of(leaf, 0, planes.count - 1);
    return {plane, leaf - planes.begin(plane)};
  }
};

}  // namespace layoutbench
