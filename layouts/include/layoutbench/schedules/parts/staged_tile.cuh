#pragma once

#include <layoutbench/schedules/parts/runs.cuh>
#include <layoutbench/schedules/parts/tile_rows.cuh>
#include <layoutbench/schedules/parts/walk_tile.cuh>

// Brings a tile into shared memory with coalesced loads, so that threads can then work row by row.
namespace layoutbench::detail {

/// Only plain elements are staged as they are.
template <class Rows, class Result>
using StagedValue =
    std::conditional_t<Rows::CursorType::plain, typename Rows::CursorType::First, Result>;

/// A staged value as a term of the reduction.
template <bool Mapped, class Total, class Value, class Op>
__device__ Total term_of(const Value& value, [[maybe_unused]] const Op& op) {
  if constexpr (Mapped) {
    return value;
  } else {
    return op.map(value);
  }
}

template <class Rows>
using OriginsOf = RowOrigins<decltype(Rows::source)>;

/// With room to shift by less than a packet of elements, which may be narrower than the values.
template <class Rows, class Value>
using TileSlots =
    PacketSlots<Value, Rows::capacity + packet_elements<typename Rows::CursorType::First> - 1>;

/// A tile in shared memory: the elements as they are or, if `Mapped`, what `op` maps them to.
template <class Rows, class Value, bool Mapped = !Rows::CursorType::plain>
class StagedTile {
  using CursorType = typename Rows::CursorType;

 public:
  __device__ StagedTile() {}

  /// The whole block calls this on a tile with elements, and may read everything afterwards, the
  /// marks and the origins too. Returns the first value.
  template <class Op>
  __device__ Value* load(const Rows& rows, const Tile& tile, [[maybe_unused]] const Op& op,
                         OriginsOf<Rows>& origins) {
    constexpr bool takes_runs = Rows::contiguous && !Mapped;
    const bool is_run = takes_runs && (Rows::solid || tile.row_count <= 1);
    unsigned shift = 0;
    if constexpr (takes_runs) {
      if (is_run) shift = copy_run(rows.cursors(tile)(0), tile.element_count, values.items);
    }
    origins.find(
        rows.source, tile, [&] { marks.build(TileOffsets(rows.extents().rows, tile)); }, marks);
    if (!is_run) {
      __syncthreads();
      walk_tile(rows.source, tile, marks, origins, [&](int i, unsigned, const CursorType& from) {
        if constexpr (Mapped) {
          values[i] = map_on_device(from, op);
        } else {
          start_copy(&values[i], from.first);
        }
      });
    }
    finish_copies();
    return values.items + shift;
  }

  RowMarks<Rows::capacity> marks;
  TileSlots<Rows, Value> values;
};

}  // namespace layoutbench::detail
