#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "inputs/support/messages.hpp"
#include "inputs/support/pile.hpp"
#include "inputs/support/values.hpp"

namespace layoutbench::bench::inputs {

/// The numbers of a text that declares no type, kept exactly until all are known. Then they become
/// `f32`, or `f64` if one is out of its range.
class UntypedNumbers {
 public:
  static constexpr Index batch_count = 256;

  Index size() const { return narrow_.size() + wide_.size(); }
  /// The least memory that move_into needs, with what is held now.
  Index peak_bytes() const {
    return narrow_.size_bytes() + wide_.size_bytes() + size() * sizeof(float);
  }

  void push(double number) {
    if (all_narrow_ && (static_cast<float>(number) == number || std::isnan(number))) {
      return narrow_.push(static_cast<float>(number));
    }
    all_narrow_ = false;
    wide_.push(number);
    const double size = std::abs(number);
    if (size < Float::denorm_min() ? size != 0 : size > Float::max() && std::isfinite(size)) {
      misfit_ = number;
    }
  }

  /// Up to `batch_count` at a time. Quicker than push, as it has no branch for each number.
  void append(std::span<const double> numbers) {
    if (all_narrow_) {
      std::array<float, batch_count> narrow;
      double lost = 0;
      for (Index i = 0; i < numbers.size(); ++i) {
        narrow[i] = static_cast<float>(numbers[i]);
        lost += std::abs(narrow[i] - numbers[i]);
      }
      if (lost == 0) return narrow_.append(std::span(narrow).first(numbers.size()));
    }
    for (const double number : numbers) push(number);
  }

  /// Calls `visit` on spans of `float` or `double`, in order, and leaves no numbers.
  template <class Visit>
  void drain(Visit visit) {
    narrow_.drain(visit);
    wide_.drain(visit);
  }

  void move_into(Dataset& dataset, std::optional<ElementType> requested) {
    if (misfit_ && !requested) {
      dataset.notes.push_back(fmt::format("The type is f64, since f32 cannot hold {}.", *misfit_));
    }
    Values values(misfit_ ? ElementType::f64 : ElementType::f32, requested, size());
    drain([&](auto block) { values.append(block); });
    values.move_into(dataset);
  }

 private:
  using Float = std::numeric_limits<float>;

  /// The numbers up to the first that a float would round: in a list of indices, all of them.
  Pile<float> narrow_;
  Pile<double> wide_;
  bool all_narrow_ = true;
  std::optional<double> misfit_;
};

}  // namespace layoutbench::bench::inputs
