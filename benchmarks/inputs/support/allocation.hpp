#pragma once

#include <layoutbench/config.hpp>

#include <algorithm>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "inputs/dataset.hpp"

namespace layoutbench::bench::inputs {

/// For sizes that a file declares: a product past 64 bits stays too large for every check.
constexpr Index saturating_product(Index a, Index b) {
  Index product = 0;
  return __builtin_mul_overflow(a, b, &product) ? std::numeric_limits<Index>::max() : product;
}

/// Throws BadInput unless `count` items of `item_bytes` fit in free memory. `what` names them.
void require_memory(Index count, Index item_bytes, std::string_view what);

/// With 4 KiB pages, the faults of filling a large array cost more than parsing its contents.
void prefer_huge_pages(void* memory, Index size_bytes);
/// Gives the huge pages that lie wholly in the range back to the system. Their contents are lost.
void discard_huge_pages(void* memory, Index size_bytes);
Index bytes_to_huge_page_end(const void* memory);

/// An empty vector with room for `count` items, checked against free memory.
template <class T, class Vector = std::vector<T>>
Vector with_room_for(Index count, std::string_view what) {
  require_memory(count, sizeof(T), what);
  Vector items;
  items.reserve(count);
  prefer_huge_pages(items.data(), count * sizeof(T));
  return items;
}

template <class T>
std::vector<T> zeros(Index count, std::string_view what) {
  std::vector<T> items = with_room_for<T>(count, what);
  items.resize(count);
  return items;
}

inline ValueBytes room_for_bytes(Index size_bytes, std::string_view what) {
  return with_room_for<std::byte, ValueBytes>(size_bytes, what);
}

inline ValueBytes unset_bytes(Index size_bytes, std::string_view what) {
  ValueBytes bytes = room_for_bytes(size_bytes, what);
  bytes.resize(size_bytes);
  return bytes;
}

template <class T>
void append_bytes(ValueBytes& bytes, std::span<T> items) {
  const Index first = bytes.size();
  bytes.resize(first + items.size_bytes());
  std::ranges::copy(std::as_bytes(items), bytes.data() + first);
}

}  // namespace layoutbench::bench::inputs
