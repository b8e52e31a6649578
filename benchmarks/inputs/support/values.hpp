#pragma once

#include <optional>
#include <span>
#include <vector>

#include "inputs/dataset.hpp"

namespace layoutbench::bench::inputs {

/// What some of the values add up to.
struct Tally {
  double sum = 0;
  double sum_error = 0;
  /// Values that were not finite.
  Index replaced_count = 0;

  void add(const Tally& other);
};

/// Turns a file's numbers into a Dataset's elements: sums them, replaces what is not finite with
/// 0, and narrows them to the element type.
class Values {
 public:
  /// `own` is the type nearest to the file's. Unless another is `requested`, `i32` gives way to
  /// `f64` at the first value that it cannot hold. Complex numbers come as two parts each.
  Values(ElementType own, std::optional<ElementType> requested, Index most_count);

  /// For `double`, `float` and `std::int32_t`. May change `numbers`.
  template <class Number>
  void append(std::span<Number> numbers);

  /// In place of append, where the source holds all the values just as they are to be stored, which
  /// saves a copy. The caller fills this with values that have been through `take_note_of`.
  std::span<std::byte> room_for_all();
  /// Sums these values into `tally`, for a later `add`, and replaces what is not finite.
  void take_note_of(std::span<std::byte> values, Tally& tally) const;
  void add(const Tally& tally) { tally_.add(tally); }

  /// Sets the type, values and sum, and adds the notes.
  void move_into(Dataset& dataset);

 private:
  template <class Part, class Number>
  void store(std::span<Number> numbers);
  void widen(double misfit);

  bool complex_;
  bool may_widen_;
  ElementType type_;
  Index most_count_;
  ValueBytes bytes_;
  std::vector<std::string> notes_;
  Tally tally_;
};

}  // namespace layoutbench::bench::inputs
