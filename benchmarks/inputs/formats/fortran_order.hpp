#pragma once

#include <layoutbench/config.hpp>

#include <cstddef>
#include <functional>
#include <span>

namespace layoutbench::bench::inputs {

/// Fills the span with an array's stored bytes, from the given one on. Calls for different shares
/// (see shares.hpp) come from several threads at once.
using ReadShare = std::function<void(Index share, Index first_byte, std::span<std::byte>)>;

/// Fills `target` in C order from an array that is stored with its first index running fastest.
/// It has two or three extents, none of them 0, and items of 4 or 8 bytes. Each is read once.
void read_from_fortran_order(std::span<const Index> extents, Index item_bytes,
                             const ReadShare& read, std::span<std::byte> target);

}  // namespace layoutbench::bench::inputs
