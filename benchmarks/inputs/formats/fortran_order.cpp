// The source is one long column for each value of the last index. A tile is a stretch of several
// neighbouring columns: long enough to be worth a read each, and small enough to stay in the cache.
#include "inputs/formats/fortran_order.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "inputs/support/shares.hpp"

namespace layoutbench::bench::inputs {
namespace {

using detail::divide_up;

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr Index tile_bytes = 512;  // So that short inputs have several tiles.
#else
constexpr Index tile_bytes = Index{768} << 10;
#endif
constexpr Index most_tile_columns = 40;
/// Keeps the stretches from starting a power of two apart, where they would share cache sets.
constexpr Index gap_bytes = 64;

template <class Item>
constexpr Index lanes = 16 / sizeof(Item);

/// Lanes count through `a`, then `b`. Given subscripts instead, GCC moves them one at a time.
template <unsigned... Lane, class Line>
Line picked(Line a, Line b) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, Lane...);
#else
  return __builtin_shuffle(a, b, Line{Lane...});
#endif
}

/// Transposes a square of one vector register's width, whose lines start `pitch` apart.
template <class Item>
void move_square(const Item* from, Index pitch, const std::array<Item*, lanes<Item>>& rows,
                 Index column) {
  using Line [[gnu::vector_size(16)]] = Item;
  Line in[lanes<Item>];
  for (Index i = 0; i < lanes<Item>; ++i) std::memcpy(&in[i], from + i * pitch, sizeof(Line));
  const auto put = [&](Index row, Line line) {
    std::memcpy(rows[row] + column, &line, sizeof line);
  };
  if constexpr (lanes<Item> == 2) {
    put(0, picked<0, 2>(in[0], in[1]));
    put(1, picked<1, 3>(in[0], in[1]));
  } else {
    const auto low = [](Line a, Line b) { return picked<0, 4, 1, 5>(a, b); };
    const auto high = [](Line a, Line b) { return picked<2, 6, 3, 7>(a, b); };
    put(0, low(low(in[0], in[2]), low(in[1], in[3])));
    put(1, high(low(in[0], in[2]), low(in[1], in[3])));
    put(2, low(high(in[0], in[2]), high(in[1], in[3])));
    put(3, high(high(in[0], in[2]), high(in[1], in[3])));
  }
}

template <class Item>
class Transposition {
 public:
  Transposition(std::span<const Index> extents, const ReadShare& read, Item* target)
      : read_(read),
        target_(target),
        first_count_(extents.front()),
        middle_count_(extents.size() == 3 ? extents[1] : 1),
        row_count_(first_count_ * middle_count_),
        column_count_(extents.back()),
        tile_columns_(divide_up(column_count_, divide_up(column_count_, most_tile_columns))),
        tile_rows_(std::min(row_count_, tile_bytes / sizeof(Item) / tile_columns_)),
        pitch_(has_whole_columns() ? row_count_ : tile_rows_ + gap_bytes / sizeof(Item)) {}

  void run() const {
    const Index across = divide_up(column_count_, tile_columns_);
    const Index down = divide_up(row_count_, tile_rows_);
    if (down < most_shares || middle_count_ > 1) touch_pages();
    const auto run_share = [&](Index share, Index first, Index last) {
      std::vector<Item> tile(tile_columns_ * pitch_);
      for (Index number = first; number < last; ++number) {
        const Index row = number / across * tile_rows_;
        const Index column = number % across * tile_columns_;
        const Index rows = std::min(tile_rows_, row_count_ - row);
        const Index columns = std::min(tile_columns_, column_count_ - column);
        load(share, tile, row, rows, column, columns);
        store(tile.data(), row, rows, column, columns);
      }
    };
    for_shares(down * across, tile_rows_ * tile_columns_ * sizeof(Item), run_share);
  }

 private:
  /// They follow one another in the source, so one read brings them all.
  bool has_whole_columns() const { return tile_rows_ == row_count_; }

  /// For shares that write to the same pages. Threads that met on a new one would each clear it.
  void touch_pages() const {
    constexpr Index page_items = 4096 / sizeof(Item);
    for_shares(row_count_ * column_count_, sizeof(Item), [&](Index, Index first, Index last) {
      for (Index i = first; i < last; i += page_items) target_[i] = 0;
    });
  }

  void load(Index share, std::span<Item> tile, Index row, Index rows, Index column,
            Index columns) const {
    const Index together = has_whole_columns() ? columns : 1;
    for (Index k = 0; k < columns; k += together) {
      read_(share, ((column + k) * row_count_ + row) * sizeof(Item),
            std::as_writable_bytes(tile.subspan(k * pitch_, together * rows)));
    }
  }

  /// Rows count in the source's order, in which the first index runs faster than the middle one.
  void store(const Item* from, Index row, Index rows, Index column, Index columns) const {
    const Index pitch = pitch_;
    Index first = row % first_count_;
    Index middle = row / first_count_;
    const auto next_target = [&] {
      Item* const to = target_ + (first * middle_count_ + middle) * column_count_ + column;
      if (++first == first_count_) {
        first = 0;
        ++middle;
      }
      return to;
    };
    const auto move_rest = [&](const Item* line, Item* to, Index k) {
      for (; k < columns; ++k) to[k] = line[k * pitch];
    };
    for (; rows >= lanes<Item>; rows -= lanes<Item>) {
      std::array<Item*, lanes<Item>> targets;
      std::ranges::generate(targets, next_target);
      Index k = 0;
      for (; k + lanes<Item> <= columns; k += lanes<Item>) {
        move_square(from + k * pitch, pitch, targets, k);
      }
      for (Item* const to : targets) move_rest(from++, to, k);
    }
    for (; rows > 0; --rows) move_rest(from++, next_target(), 0);
  }

  const ReadShare& read_;
  Item* const target_;
  const Index first_count_;
  const Index middle_count_;
  const Index row_count_;
  const Index column_count_;
  const Index tile_columns_;
  const Index tile_rows_;
  const Index pitch_;
};

}  // namespace

void read_from_fortran_order(std::span<const Index> extents, Index item_bytes,
                             const ReadShare& read, std::span<std::byte> target) {
  const auto run_as = [&]<class Item>(Item) {
    Transposition(extents, read, reinterpret_cast<Item*>(target.data())).run();
  };
  item_bytes == 4 ? run_as(std::uint32_t{}) : run_as(std::uint64_t{});
}

}  // namespace layoutbench::bench::inputs
