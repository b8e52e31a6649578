#include "inputs/support/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

/// Numbers handled at a time, so that each pass finds them in the first-level cache.
constexpr Index batch_count = 2048;

template <class Part>
bool holds(double number) {
  using Limits = std::numeric_limits<Part>;
  const bool in_range = number >= Limits::lowest() && number <= Limits::max();
  return in_range && (!Limits::is_integer || static_cast<Part>(number) == number);
}

/// Knuth's two-sum: `error` collects what rounding takes from `sum`.
void add_compensated(double& sum, double& error, double term) {
  const double next = sum + term;
  const double added = next - sum;
  error += (sum - (next - added)) + (term - added);
  sum = next;
}

/// In independent lanes, which the compiler turns into vector code.
template <class Number>
Tally sum_of(std::span<Number> numbers) {
  constexpr Index lane_count = 64 / sizeof(Number);  // A cache line.
  std::array<double, lane_count> sums{};
  std::array<double, lane_count> errors{};
  Index i = 0;
  for (; i + lane_count <= numbers.size(); i += lane_count) {
    for (Index lane = 0; lane < lane_count; ++lane) {
      if constexpr (std::is_same_v<Number, double>) {
        add_compensated(sums[lane], errors[lane], numbers[i + lane]);
      } else {
        sums[lane] += numbers[i + lane];  // A double has bits to spare for these.
      }
    }
  }
  Tally tally;
  for (; i < numbers.size(); ++i) add_compensated(tally.sum, tally.sum_error, numbers[i]);
  for (const double lane : sums) add_compensated(tally.sum, tally.sum_error, lane);
  for (const double lane : errors) tally.sum_error += lane;
  return tally;
}

template <class Number>
void add_to(Tally& tally, std::span<Number> numbers) {
  Tally part = sum_of(numbers);
  if (!std::isfinite(part.sum)) {
    for (Number& number : numbers) {
      if (std::isfinite(number)) continue;
      number = 0;
      ++tally.replaced_count;
    }
    part = sum_of(numbers);
  }
  tally.add(part);
}

ValueBytes room_for(Index count, ElementType type) {
  require_memory(count, bytes_of(type), counted(count, "value"));
  return room_for_bytes(count * bytes_of(type), "the values");
}

}  // namespace

void Tally::add(const Tally& other) {
  add_compensated(sum, sum_error, other.sum);
  sum_error += other.sum_error;
  replaced_count += other.replaced_count;
}

Values::Values(ElementType own, std::optional<ElementType> requested, Index most_count)
    : complex_(own == ElementType::c64),
      may_widen_(own == ElementType::i32 && !requested),
      type_(requested.value_or(own)),
      most_count_(most_count) {
  if (complex_ && type_ != own) reject("--type {} cannot hold complex numbers", name_of(type_));
  bytes_ = room_for(most_count, type_);
}

template <class Part, class Number>
void Values::store(std::span<Number> numbers) {
  const bool add_imaginary_parts = type_ == ElementType::c64 && !complex_;
  if (std::is_same_v<Part, Number> && !add_imaginary_parts) return append_bytes(bytes_, numbers);
  if (const auto misfit = std::ranges::find_if_not(numbers, holds<Part>); misfit != numbers.end()) {
    widen(*misfit);
    return store<double>(numbers);
  }
  std::array<Part, 2 * batch_count> parts;
  Index count = 0;
  for (const Number number : numbers) {
    parts[count++] = static_cast<Part>(number);
    if (add_imaginary_parts) parts[count++] = 0;
  }
  append_bytes(bytes_, std::span(parts).first(count));
}

void Values::widen(double misfit) {
  if (!may_widen_) {
    reject("the value {} does not fit the type {}{}", misfit, name_of(type_),
           complex_ ? "" : "; use --type f64");
  }
  notes_.push_back(fmt::format("The type is f64, since i32 cannot hold {}.", misfit));
  type_ = ElementType::f64;
  const ValueBytes narrow = std::exchange(bytes_, room_for(most_count_, type_));
  for (Index at = 0; at < narrow.size(); at += sizeof(std::int32_t)) {
    std::int32_t whole = 0;
    std::memcpy(&whole, &narrow[at], sizeof whole);
    double wide = whole;
    append_bytes(bytes_, std::span(&wide, 1));
  }
}

template <class Number>
void Values::append(std::span<Number> numbers) {
  for (Index first = 0; first < numbers.size(); first += batch_count) {
    const auto batch = numbers.subspan(first, std::min(batch_count, numbers.size() - first));
    add_to(tally_, batch);
    if (type_ == ElementType::i32) {
      store<std::int32_t>(batch);
    } else if (type_ == ElementType::f64) {
      store<double>(batch);
    } else {
      store<float>(batch);
    }
  }
}
template void Values::append(std::span<double>);
template void Values::append(std::span<float>);
template void Values::append(std::span<std::int32_t>);

std::span<std::byte> Values::room_for_all() {
  bytes_.resize(most_count_ * bytes_of(type_));
  return bytes_;
}

void Values::take_note_of(std::span<std::byte> values, Tally& tally) const {
  const auto sum_as = [&]<class Number>(Number) {
    add_to(tally,
           std::span(reinterpret_cast<Number*>(values.data()), values.size() / sizeof(Number)));
  };
  if (type_ == ElementType::i32) {
    sum_as(std::int32_t{});
  } else if (type_ == ElementType::f64) {
    sum_as(double{});
  } else {
    sum_as(float{});
  }
}

void Values::move_into(Dataset& dataset) {
  dataset.type = type_;
  dataset.values = std::move(bytes_);
  const double sum = tally_.sum + tally_.sum_error;
  if (!complex_ && std::isfinite(sum)) dataset.sum = sum;
  dataset.notes.insert(dataset.notes.end(), notes_.begin(), notes_.end());
  if (tally_.replaced_count == 0) return;
  dataset.notes.push_back(fmt::format("Counted {} as 0 (empty, NA, NaN or infinite).",
                                      counted(tally_.replaced_count, "value")));
}

}  // namespace layoutbench::bench::inputs
