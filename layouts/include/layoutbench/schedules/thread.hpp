#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/lanes.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/textbook.cuh>
#endif

namespace layoutbench::detail {

/// The textbook's kernels, but with sums in blocks. Nothing costs less where rows are very short.
struct ThreadSchedule {
  static constexpr Schedule::Kind kind = Schedule::thread;
  static constexpr const char* name = "thread";
  static constexpr const char* summary =
      "a thread for each row, or for each element of a rectangle";

  static constexpr const char* why_not(const Facts&) { return nullptr; }
};

#ifdef LB_LAUNCH

template <Pattern P, class... Operands>
void start(ThreadSchedule, const Call<P>& call, const Operands&... operands) {
  if constexpr (P == Pattern::scan_rows || P == Pattern::update_rows) {
    start(LanesSchedule{}, call, operands...);
  } else {
    start_textbook<true>(call, operands...);
  }
}

#endif

}  // namespace layoutbench::detail
