#pragma once

#include <layoutbench/schedules/parts/held.cuh>
#include <layoutbench/schedules/parts/own_tile.cuh>

// An array with its plan, as the kernels on tiles take it.
namespace layoutbench::detail {

/// Rows that follow each other in solid blocks. All such layouts share this type's kernels.
template <class BlockCursor>
struct SolidRows {
  using CursorType = BlockCursor;
  static constexpr unsigned capacity = tile_elements(sizeof(typename CursorType::First));
  static constexpr bool solid = true;
  static constexpr bool contiguous = true;
  Extents all_extents;
  Plan plan;
  CursorType source;

  LB_HOST_DEVICE const Extents& extents() const { return all_extents; }
  __device__ CursorType cursors(const Tile& tile) const {
    return in_global_memory(source + tile.first_element);
  }
};

/// Rows that lie anywhere.
template <class Source>
struct SeparateRows {
  using CursorType = CursorOf<Source>;
  static constexpr unsigned capacity = capacity_of<Source>;
  static constexpr bool solid = false;
  static constexpr bool contiguous = Lead<Source>::Mapping::contiguous_rows;
  Source source;
  Plan plan;

  LB_HOST_DEVICE const Extents& extents() const { return lead_of(source).extents; }
  /// Gives the cursor at each position of a tile with at most one row.
  __device__ auto cursors(const Tile& tile) const {
    return RowCursors(source, tile.row_id<Lead<Source>::rank>(extents(), 0),
                      first_column_of(extents(), tile));
  }
};

/// For __launch_bounds__. Finding rows for a zip or for places takes more registers.
template <class Rows, class Total = char>
inline constexpr unsigned tile_blocks =
    resident_blocks(Rows::CursorType::plain || Rows::solid ? streaming_blocks : mapping_blocks,
                    larger(Rows::CursorType::element_bytes, sizeof(Total)));

/// Calls `body` with the SolidRows or the SeparateRows of `source`. A caller whose other arrays
/// lack a solid block says so.
template <class Source, class Body>
void with_rows(const Source& source, const Body& body, [[maybe_unused]] bool others_solid = true) {
  constexpr bool in_order = Lead<Source>::Mapping::contiguous_rows && !CursorOf<Source>::indexed;
  if constexpr (in_order) {
    const auto block = solid_cursor(source);
    if (is_always_solid<Source> || (block.first != nullptr && others_solid))
      return body(SolidRows<CursorOf<Source>>{lead_of(source).extents, plan_of(source), block});
  }
  if constexpr (!in_order || !is_always_solid<Source>)
    body(SeparateRows<Source>{source, plan_of(source)});
}

}  // namespace layoutbench::detail
