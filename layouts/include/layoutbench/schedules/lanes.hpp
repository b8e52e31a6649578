#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/row_lanes.cuh>
#endif

namespace layoutbench::detail {

/// Neighbouring lanes of a warp share a row, straight from where it lies. It needs no plan and no
/// shared memory, and suits rows of about equal length.
struct LanesSchedule {
  static constexpr Schedule::Kind kind = Schedule::lanes;
  static constexpr const char* name = "lanes";
  static constexpr const char* summary = "this many neighbouring threads for each row";

  static constexpr const char* why_not(const Facts& job) {
    if (!job.is(Pattern::for_each, Pattern::reduce_rows, Pattern::scan_rows, Pattern::update_rows))
      return other_pattern;
    return job.contiguous_rows ? nullptr : "it needs contiguous rows";
  }
};

#ifdef LB_LAUNCH

template <class Source, class Op>
__global__ void __launch_bounds__(block_threads)
    update_by_lanes(Source source, unsigned shift, Op op) {
  const LaneRow row(lead_of(source), shift);
  row.update<row_update_elements>(RowCursors(source, row.id), op);
}

template <class Source, class Op, class Result>
__global__ void __launch_bounds__(block_threads,
                                  resident_blocks(lane_blocks,
                                                  larger(sizeof(Result), sizeof(FirstOf<Source>))))
    reduce_by_lanes(Source source, unsigned shift, Op op, Result* out) {
  const LaneRow row(lead_of(source), shift);
  const auto total = row.total<Result>(RowCursors(source, row.id), op);
  if (row.lane == 0 && row.exists) out[row.leaf] = total;
}

template <Pattern P, class Source, class... Rest>
void start(LanesSchedule, const Call<P>& call, const Source& source, const Rest&... rest) {
  const unsigned shift = __builtin_ctz(call.schedule.lane_count());
  void (*kernel)(Source, unsigned, Rest...) = nullptr;
  if constexpr (P == Pattern::for_each) kernel = update_by_lanes;
  if constexpr (P == Pattern::reduce_rows) kernel = reduce_by_lanes;
  if constexpr (P == Pattern::scan_rows) kernel = scan_by_lanes;
  if constexpr (P == Pattern::update_rows) kernel = update_by_lane_totals;
  launch(call.name, kernel, blocks_for(lead_of(source).rows() << shift), call.stream, source, shift,
         rest...);
}

#endif

}  // namespace layoutbench::detail
