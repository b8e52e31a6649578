#pragma once

#include <layoutbench/shape.hpp>

#include <cstdint>

#include "inputs/support/pile.hpp"

namespace layoutbench::bench::inputs {

/// Makes a Level from one group's size after another. Stores nothing while all are equal.
class LevelBuilder {
 public:
  Index count() const { return count_; }
  Index total() const { return total_; }
  /// The memory that finish needs, with what is held now.
  Index peak_bytes() const { return ragged_ ? sizes_.size_bytes() + count_ * sizeof(Index) : 0; }

  void add(Index size) {
    if (count_ == 0) first_size_ = size;
    if (ragged_ || size != first_size_) {
      ragged_ = true;
      sizes_.push(static_cast<std::uint16_t>(std::min(size, large)));
      if (size >= large) large_sizes_.push(size);
    }
    ++count_;
    total_ += size;
  }

  Level finish() {
    if (!ragged_) return Level::uniform(count_, first_size_);
    std::vector<Index> offsets = with_room_for<Index>(count_ + 1, "the offsets");
    for (Index i = 0; i <= count_ - sizes_.size(); ++i) offsets.push_back(i * first_size_);
    const std::vector<Index> large_sizes = large_sizes_.take();
    auto next_large = large_sizes.begin();
    sizes_.drain([&](std::span<std::uint16_t> part) {
      Index offset = offsets.back();
      for (const Index size : part) {
        offset += size == large ? *next_large++ : size;
        offsets.push_back(offset);
      }
    });
    return Level::from_offsets(std::move(offsets));
  }

 private:
  static constexpr Index large = 65535;

  /// From the first that differs from `first_size_`. Short rows are many, so they get few bytes.
  Pile<std::uint16_t> sizes_;
  Pile<Index> large_sizes_;
  Index count_ = 0;
  Index total_ = 0;
  Index first_size_ = 0;
  bool ragged_ = false;
};

/// The most elements that a shape may have, so that their bytes can be counted in an Index.
inline constexpr Index most_elements = Index{1} << 60;

}  // namespace layoutbench::bench::inputs
