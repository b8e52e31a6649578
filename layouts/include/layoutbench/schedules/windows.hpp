#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/row_lanes.cuh>
#include <layoutbench/schedules/parts/row_windows.cuh>
#endif

namespace layoutbench::detail {

/// Lanes share a row where it lies, a window each at a time, and stop once a search has its answer.
struct WindowsSchedule {
  static constexpr Schedule::Kind kind = Schedule::windows;
  static constexpr const char* name = "windows";
  static constexpr const char* summary = "some threads for each row, in overlapping windows";

  static constexpr const char* why_not(const Facts& job) {
    if (job.pattern != Pattern::for_rows) return other_pattern;
    if (!job.contiguous_rows) return "it needs contiguous rows";
    return job.takes_windows ? nullptr : "it needs a functor with overlap()";
  }
};

#ifdef LB_LAUNCH

/// A few rows that would keep the rest of their warp waiting get all of it, one after another.
/// Left to their own lanes, they make a search with no early match several times as slow.
template <class ViewType, class Op, class Result>
__global__ void __launch_bounds__(block_threads)
    visit_row_starts(ViewType view, unsigned shift, Op op, Result* out) {
  const auto visit = [&](Index leaf, std::uintptr_t address, Index size, unsigned lanes,
                         bool has_row) {
    const Result total =
        combine_windows<Result>(global_pointer<const typename ViewType::Element>(address),
                                static_cast<unsigned>(smaller<Index>(size, capacity_of<ViewType>)),
                                size, lanes, has_row, op);
    if (has_row && (threadIdx.x & (lanes - 1)) == 0) out[leaf] = total;
  };
  const LaneRow row(view, shift);
  const unsigned leader = threadIdx.x % warp_lanes - row.lane;
  const std::uintptr_t address = global_address(view.address(row.id, 0));
  unsigned left =
      __ballot_sync(all_lanes, row.lane == 0 && row.size > outlier_text_elements << shift);
  if (static_cast<unsigned>(__popc(left)) << shift > most_outlier_lanes) left = 0;
  visit(row.leaf, address, row.size, row.lanes, row.exists && (left >> leader & 1) == 0);
  for (; left != 0; left &= left - 1) {
    const int owner = __ffs(static_cast<int>(left)) - 1;
    // Not from_lane(): nvcc 13.0 never ends if global_pointer() gets an address made of words.
    visit(from_lane(row.leaf, owner), __shfl_sync(all_lanes, address, owner),
          from_lane(row.size, owner), warp_lanes, true);
  }
}

template <class ViewType, class Op, class Result>
void start(WindowsSchedule, const Call<Pattern::for_rows>& call, const ViewType& view, const Op& op,
           Result* out) {
  // Enough lanes to fill the GPU, as long as each has a few windows.
  const Index most =
      smaller(wave_threads, view.extents.element_count / window_elements / 4) / view.rows();
  unsigned shift = 0;
  while ((2U << shift) <= smaller<Index>(most, warp_lanes)) ++shift;
  launch(call.name, visit_row_starts<ViewType, Op, Result>, blocks_for(view.rows() << shift),
         call.stream, view, shift, op, out);
  finish_long_rows(call.name, view, op, out, call.stream);
}

#endif

}  // namespace layoutbench::detail
