#pragma once

#include <layoutbench/detail/plan.hpp>
#include <layoutbench/schedules/parts/slots.cuh>

// What a block needs to know about its tile.
namespace layoutbench::detail {

template <class Source>
inline constexpr unsigned capacity_of = tile_elements(sizeof(typename Lead<Source>::Element));

template <class Source>
Plan plan_of(const Source& source) {
  return plan_of(lead_of(source).extents, sizeof(typename Lead<Source>::Element));
}

template <class Rows>
__device__ Tile own_tile(const Rows& rows) {
  return tile_at(rows.extents(), rows.plan, blockIdx.x, Rows::capacity);
}

/// Where a tile of one row, or a piece, starts in its row.
__device__ inline Index first_column_of(const Extents& extents, const Tile& tile) {
  return tile.is_piece() ? tile.first_element - extents.rows.begin(tile.first_row) : 0;
}

/// A thread looks after this many of a tile's rows at most.
inline constexpr unsigned row_rounds = tile_rows / block_threads;

/// Calls `visit(round, row)` for each of them. It is unrolled, so loads into an array overlap.
template <class Visit>
__device__ void each_own_row(unsigned row_count, const Visit& visit) {
#pragma unroll
  for (unsigned round = 0; round < row_rounds; ++round) {
    const unsigned row = threadIdx.x + round * block_threads;
    if (row >= row_count) break;
    visit(round, row);
  }
}

/// The offsets of a tile's rows, of which a piece is one. Their low words are enough for distances
/// within it.
struct TileOffsets {
  /// Null where arithmetic gives them.
  const std::uint32_t* stored;
  unsigned wide;
  unsigned row_count;
  /// 0 where they are stored.
  unsigned row_size;
  /// The stored offset of the tile's first element.
  unsigned origin;

  __device__ TileOffsets(const LevelView& rows, const Tile& tile)
      : stored(rows.offsets != nullptr && tile.row_count > 1 ? rows.offsets_from(tile.first_row)
                                                             : nullptr),
        wide(rows.wide),
        row_count(larger<unsigned>(tile.row_count, 1)),
        row_size(stored != nullptr    ? 0
                 : tile.row_count > 1 ? static_cast<unsigned>(rows.max_size)
                                      : tile.element_count),
        origin(stored != nullptr ? static_cast<unsigned>(tile.first_element) : 0) {}

  // Two steps give a row's first position in the tile, so that a thread need not wait in between.

  __device__ unsigned load(unsigned row) const {
    return stored != nullptr ? stored[row << wide] : 0;
  }
  __device__ unsigned begin(unsigned row, unsigned loaded) const {
    return loaded - origin + row * row_size;
  }
  __device__ unsigned begin(unsigned row) const { return begin(row, load(row)); }

  /// Calls `visit(row, end)` for this thread's rows. `meanwhile` runs while those are on the way.
  template <class Meanwhile, class Visit>
  __device__ void each_end(const Meanwhile& meanwhile, const Visit& visit) const {
    unsigned ends[row_rounds] = {};
    each_own_row(row_count, [&](unsigned round, unsigned row) { ends[round] = load(row + 1); });
    meanwhile();
    each_own_row(row_count,
                 [&](unsigned round, unsigned row) { visit(row, begin(row + 1, ends[round])); });
  }
};

/// This thread's first position in a tile, where neighbouring threads take neighbouring elements.
/// The threads are turned so that warps start on cache lines, at least within the first row. That
/// puts a few of them before the tile. Unturned, an update takes half as long again.
template <class T>
__device__ int turned_position(std::uintptr_t first_address) {
  const unsigned turn = divides_16(sizeof(T)) ? first_address % line_bytes / sizeof(T) : 0;
  return static_cast<int>(threadIdx.x - turn);
}

}  // namespace layoutbench::detail
