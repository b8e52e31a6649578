#pragma once

#include <layoutbench/schedules/parts/held.cuh>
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

/// A tile in shared memory: the elements as they are or, if `Mapped`, what `op` maps them to.
template <class Rows, class Value, bool Mapped = !Rows::CursorType::plain>
class StagedTile {
  using CursorType = typename Rows::CursorType;
  static constexpr unsigned capacity = Rows::capacity;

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
      if (is_run) shift = copy_run(rows.cursors(tile)(0).first, tile.element_count);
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

  /// Only starts the copies. Returns the first element's place, which lets packets land aligned.
  __device__ unsigned copy_run(const Value* run, unsigned count) {
    const Cut<Value> cut(run, count);
    const unsigned shift = (0U - cut.head) % cut.width;
    Value* const first = values.items + shift;
    auto* packets = reinterpret_cast<Packet<Value>*>(first + cut.head);
    const auto* source = reinterpret_cast<const Packet<Value>*>(run + cut.head);
#pragma unroll
    for (unsigned step = 0; step < divide_up(capacity / Cut<Value>::width, block_threads); ++step) {
      const unsigned i = threadIdx.x + step * block_threads;
      if (i < cut.packet_count) start_copy(packets + i, source + i);
    }
#pragma unroll 1
    for (unsigned i = cut.own_single(); i < cut.single_count; i += block_threads)
      start_copy(first + cut.single(i), run + cut.single(i));
    return shift;
  }

  RowMarks<capacity> marks;
  /// With room to shift by less than a packet of elements, which may be narrower than the values.
  Slots<Value, capacity + packet_elements<typename CursorType::First> - 1,
        larger<unsigned>(alignof(Value), 16)>
      values;
};

}  // namespace layoutbench::detail
