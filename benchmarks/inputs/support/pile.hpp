#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "inputs/support/allocation.hpp"

namespace layoutbench::bench::inputs {

/// Collects items whose number is not known beforehand. Unlike a vector it never copies to grow,
/// and gives its memory back while it is drained, so the peak stays near the size of the data.
template <class T>
class Pile {
 public:
  Index size() const { return capacity_ - static_cast<Index>(end_ - next_); }
  Index size_bytes() const { return size() * sizeof(T); }

  void push(T item) {
    if (next_ == end_) grow();
    *next_++ = item;
  }

  void append(std::span<const T> items) {
    while (!items.empty()) {
      if (next_ == end_) grow();
      const Index count = std::min(items.size(), static_cast<Index>(end_ - next_));
      next_ = std::copy_n(items.begin(), count, next_);
      items = items.subspan(count);
    }
  }

  /// Calls `visit(std::span<T>)` on one part after another, and leaves the pile empty.
  template <class Visit>
  void drain(Visit visit) {
    Pile full = std::exchange(*this, {});
    Index left = full.size();
    for (Block& block : full.blocks_) {
      visit_and_discard(std::span(block.items.get(), std::min(block.count, left)), visit);
      left -= std::min(block.count, left);
      block.items.reset();
    }
  }

  std::vector<T> take() {
    std::vector<T> all = with_room_for<T>(size(), "the file's contents");
    drain([&](std::span<T> part) { all.insert(all.end(), part.begin(), part.end()); });
    return all;
  }

 private:
  struct Block {
    std::unique_ptr<T[]> items;
    Index count;
  };
  /// From this size on, malloc returns a freed block's addresses to the system.
  static constexpr Index largest_block_bytes = Index{32} << 20;

  template <class Visit>
  static void visit_and_discard(std::span<T> items, Visit& visit) {
    while (!items.empty()) {
      const Index count = std::min(items.size(), bytes_to_huge_page_end(items.data()) / sizeof(T));
      visit(items.first(count));
      discard_huge_pages(items.data(), count * sizeof(T));
      items = items.subspan(count);
    }
  }

  [[gnu::noinline]] void grow() {
    const Index count = std::clamp<Index>(capacity_, 256, largest_block_bytes / sizeof(T));
    require_memory(count, sizeof(T), "reading on");
    next_ =
        blocks_.emplace_back(Block{std::make_unique_for_overwrite<T[]>(count), count}).items.get();
    prefer_huge_pages(next_, count * sizeof(T));
    end_ = next_ + count;
    capacity_ += count;
  }

  std::vector<Block> blocks_;
  Index capacity_ = 0;
  /// The room left in the last block.
  T* next_ = nullptr;
  T* end_ = nullptr;
};

}  // namespace layoutbench::bench::inputs
