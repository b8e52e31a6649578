#pragma once

#include <layoutbench/schedules/parts/held.cuh>
#include <layoutbench/schedules/parts/own_tile.cuh>

namespace layoutbench::detail {

/// Finds the elements of a tile whose rows lie anywhere. It lives in shared memory, and keeps each
/// row's address less the position of its first element: adding a position then finds any. They are
/// integers, because an origin may lie before its row's allocation and a pointer must not.
///
/// For interleaved rows, and for places, it keeps the row's number and that position.
template <class Source>
class RowOrigins {
  using CursorType = CursorOf<Source>;
  using First = typename CursorType::First;
  using Second = typename CursorType::Second;
  static constexpr bool by_address = Lead<Source>::Mapping::contiguous_rows;

 public:
  /// If so, at() follows no pointer, and may be asked for positions past the tile's end.
  static constexpr bool is_arithmetic = by_address && !CursorType::indexed;

  /// The whole block calls this, and may read everything after its next barrier. `meanwhile` runs
  /// while the rows are being looked up. Then `slot_of(row, begin, end)` says where to keep each.
  template <class Meanwhile, class SlotOf>
  __device__ void find(const Source& source, const Tile& tile, const Meanwhile& meanwhile,
                       const SlotOf& slot_of) {
    const Extents& extents = lead_of(source).extents;
    const TileOffsets offsets(extents.rows, tile);
    struct {
      CursorType start;
      unsigned begin;
      unsigned end;
    } own[row_rounds];
    each_own_row(offsets.row_count, [&](unsigned round, unsigned row) {
      own[round] = {cursor_at(source, tile.row_id<Lead<Source>::rank>(extents, row), 0),
                    offsets.load(row), offsets.load(row + 1)};
    });
    meanwhile();
    each_own_row(offsets.row_count, [&](unsigned round, unsigned row) {
      const unsigned begin = offsets.begin(row, own[round].begin);
      const unsigned end = offsets.begin(row + 1, own[round].end);
      const unsigned slot = slot_of(row, begin, end);
      if (begin == end) return;
      const CursorType& start = own[round].start;
      const Index shift = (round == 0 ? first_column_of(extents, tile) : 0) - begin;
      if constexpr (by_address) firsts_[slot] = global_address(start.first) + shift * sizeof(First);
      if constexpr (by_address && CursorType::zipped)
        seconds_[slot] = global_address(start.second) + shift * sizeof(Second);
      if constexpr (!is_arithmetic) rows_[slot] = row << 16 | begin;
    });
  }

  /// At position `own + ahead`. A constant `ahead` folds into the instructions' offsets.
  __device__ CursorType at([[maybe_unused]] const Source& source, [[maybe_unused]] const Tile& tile,
                           unsigned slot, int own, int ahead) const {
    CursorType cursor{};
    if constexpr (!is_arithmetic) {
      const Extents& extents = lead_of(source).extents;
      const unsigned column = own + ahead - (rows_[slot] & 0xffff);
      cursor = cursor_at(source, tile.row_id<Lead<Source>::rank>(extents, rows_[slot] >> 16),
                         first_column_of(extents, tile) + column);
    }
    if constexpr (by_address) cursor.first = element<First>(firsts_[slot], own, ahead);
    if constexpr (by_address && CursorType::zipped)
      cursor.second = element<Second>(seconds_[slot], own, ahead);
    return cursor;
  }

  /// Of position 0, or else 0. Taking it out of at()'s pointer sends nvcc 13.0 into an endless
  /// loop.
  __device__ std::uintptr_t first_address(const Source&, const Tile&) const {
    return by_address ? firsts_[0] : 0;
  }

 private:
  template <class T>
  __device__ static const T* element(std::uintptr_t origin, int position, int ahead) {
    return global_pointer<const T>(
        origin + static_cast<std::uintptr_t>(std::intptr_t{position} * std::intptr_t{sizeof(T)}) +
        ahead * sizeof(T));
  }

  std::uintptr_t firsts_[by_address ? tile_rows + 1 : 1];
  std::uintptr_t seconds_[by_address && CursorType::zipped ? tile_rows + 1 : 1];
  unsigned rows_[is_arithmetic ? 1 : tile_rows];
};

/// In a solid block there is nothing to find.
template <class T, class U>
class RowOrigins<Cursor<T, U>> {
 public:
  template <class Meanwhile, class SlotOf>
  __device__ void find(const Cursor<T, U>&, const Tile&, const Meanwhile& meanwhile,
                       const SlotOf&) {
    meanwhile();
  }
  __device__ Cursor<T, U> at(const Cursor<T, U>& block, const Tile& tile, unsigned, int own,
                             int ahead) const {
    return in_global_memory(block + tile.first_element) + own + ahead;
  }
  __device__ std::uintptr_t first_address(const Cursor<T, U>& block, const Tile& tile) const {
    return reinterpret_cast<std::uintptr_t>(block.first + tile.first_element);
  }
};

}  // namespace layoutbench::detail
