#pragma once

#include <layoutbench/detail/run.hpp>

// Finds the schedules that suit an array, and the fastest of them.
namespace layoutbench {
namespace detail {

struct Race {
  /// Each entrant's median.
  std::vector<double> seconds;
  Index winner;
};

/// Times `count` entrants several times each. The first wins unless another beats it by over 2%.
Race race(Index count, FunctionRef<double(Index)> time);

}  // namespace detail

/// The pattern's default on this array, view or zip, and then every other schedule that is correct
/// there and not hopeless, as a thread on a row of millions would be.
///
/// Only with the functor `op` does it know that `windows` applies, or that a zip's results are too
/// wide for tiles.
template <class Array, class Op = detail::Absent>
std::vector<Schedule> schedules_for(Pattern pattern, const Array& array, const Op& /*op*/ = {},
                                    Where where = Where::here()) {
  return detail::called_from(where, [&] {
    const auto source = array.view();
    using Element = typename detail::Lead<decltype(source)>::Element;
    return detail::worth_trying(
        detail::facts_of<Op>(pattern, detail::total_bytes<Op, Element>, source));
  });
}

/// Calls `run` several times with each of the schedules, times what it queues on `stream`, and
/// returns the fastest. The first stays unless another beats it by more than 2%. It waits for the
/// stream, and remembers nothing.
Schedule fastest(const std::vector<Schedule>& schedules, const Stream& stream,
                 detail::FunctionRef<void(Schedule)> run, Where where = Where::here());

}  // namespace layoutbench
