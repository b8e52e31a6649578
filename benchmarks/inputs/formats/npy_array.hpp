#pragma once

#include <functional>
#include <optional>
#include <span>

#include "inputs/formats/npy_header.hpp"
#include "inputs/support/values.hpp"

namespace layoutbench::bench::inputs {

/// One array in NumPy's format, from a file or from a member of an archive. Its items can be read
/// once.
class NpyArray {
 public:
  /// Fills the span, or as much of it as the source has left, and returns that size.
  using Read = std::function<Index(std::span<char>)>;

  /// The same from the given byte on, for several threads at once.
  using ReadAt = std::function<Index(Index first_byte, std::span<char>)>;

  /// Reads the header, and checks it against the source's size where that is known. Without
  /// `read_at`, one thread does all, and an array in Fortran order needs twice its memory.
  NpyArray(Read read, std::optional<Index> size_bytes, ReadAt read_at = {});

  const NpyHeader& header() const { return header_; }
  /// Throws unless the items are numbers.
  ElementType nearest_type() const;

  /// Sets the dataset's type, values and sum. The values are in C order.
  void read_values(Dataset& dataset, std::optional<ElementType> requested);
  /// For arrays of integers, as stored. One past the range of `std::int64_t` comes out negative.
  void read_integers(const std::function<void(std::span<std::int64_t>)>& visit);
  /// For an array of one short ASCII string.
  std::string read_word();

 private:
  void read_exactly(std::span<char> target);
  bool has_more();
  void read_unchanged(Values& values);
  void read_in_shares(Values& values, bool transposed);
  void read_converted(Values& values);
  template <class Stored, class Number, class Visit>
  void read_as(Visit& visit);
  template <class Narrow, class Wide, class Visit>
  void read_integers_as(Visit& visit);

  Read read_;
  ReadAt read_at_;
  Index position_bytes_ = 0;
  NpyHeader header_;
};

}  // namespace layoutbench::bench::inputs
