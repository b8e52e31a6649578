#include "survey/random_data.hpp"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

#include "core/random.hpp"

namespace layoutbench::bench {
namespace {

/// One level of a SPEC.
struct Extent {
  std::string text;
  double mean;
};

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  Index below(Index end) { return random_at(seed_, thrown_++) % end; }

  /// Each doubling is as likely as any other.
  double spread(double least, double most) {
    constexpr Index steps = 1 << 20;
    return least * std::pow(most / least, static_cast<double>(below(steps)) / steps);
  }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::uint64_t seed_;
  Index thrown_ = 0;
};

Extent equal_or_uniform(Dice& dice, double least, double most) {
  const auto high = static_cast<Index>(dice.spread(least, most));
  const auto low = dice.one_of({high, high, Index{0}, dice.below(high + 1)});
  return {low == high ? std::to_string(high) : fmt::format("{}..{}", low, high),
          static_cast<double>(low + high) / 2};
}

Extent mixture(Dice& dice) {
  const Extent small = dice.below(2) == 0 ? Extent{"0", 0} : equal_or_uniform(dice, 1, 16);
  const Extent large = equal_or_uniform(dice, 8, 4000);
  const int percent = dice.one_of({1, 2, 5, 10, 20, 35, 50, 65, 80, 95});
  return {fmt::format("{}@{}+{}@{}", small.text, 100 - percent, large.text, percent),
          (small.mean * (100 - percent) + large.mean * percent) / 100};
}

Extent heavy_tail(Dice& dice) {
  const double alpha = dice.one_of({1.5, 2.0, 2.5, 3.0, 4.0});
  // Lengths start at 3, and are rounded down.
  return {fmt::format("pareto:{}", alpha), 3 * alpha / (alpha - 1) - 0.5};
}

Extent row_sizes(Dice& dice) {
  const Index kind = dice.below(20);
  if (kind == 0) return heavy_tail(dice);
  return kind < 10 ? mixture(dice) : equal_or_uniform(dice, 1, 4000);
}

}  // namespace

DataSpec random_data(std::uint64_t seed, Index i, Index least_bytes) {
  using enum ElementType;
  Dice dice(random_at(seed, i));
  const ElementType type = dice.one_of({f32, f32, f32, f32, f64, f64, f64, i32, c64, character});
  const auto least = static_cast<double>(least_bytes);
  const double elements = dice.spread(least, 16 * least) / static_cast<double>(bytes_of(type));

  Extent below = row_sizes(dice);
  // More rows than elements would mostly time the host's work on them.
  while (below.mean < 1) below = row_sizes(dice);
  if (type == character) below.mean += 1;
  if (dice.below(4) == 0) {
    const Extent planes = equal_or_uniform(dice, 2, 256);
    below = {planes.text + "x" + below.text, planes.mean * below.mean};
  }
  return {fmt::format("{:.0f}x{}", std::ceil(elements / below.mean), below.text), type};
}

}  // namespace layoutbench::bench
