#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/held.cuh>
#endif

namespace layoutbench::detail {

/// A solid block needs no rows at all.
struct PacketsSchedule {
  static constexpr Schedule::Kind kind = Schedule::packets;
  static constexpr const char* name = "packets";
  static constexpr const char* summary = "16 bytes for each thread, whatever the rows";

  static constexpr const char* why_not(const Facts& job) {
    if (job.pattern != Pattern::for_each) return other_pattern;
    return job.solid ? nullptr : "it needs a solid block";
  }
};

#ifdef LB_LAUNCH

/// nvcc 13.0 misspells const types as a kernel's template arguments, so `Value` has no const.
template <class Value, bool ReadOnly, class Op>
__global__ void __launch_bounds__(block_threads) update_block(Value* block, Index count, Op op) {
  using T = std::conditional_t<ReadOnly, const Value, Value>;
  const Index first = Index{blockIdx.x} * run_elements<T>;
  update_run<block_in_flight<T>>(
      static_cast<T*>(block) + first,
      static_cast<unsigned>(smaller<Index>(run_elements<T>, count - first)), op);
}

/// Two arrays' packets need not line up, so a thread takes single elements.
template <class Source, class Op>
__global__ void __launch_bounds__(block_threads)
    update_blocks(CursorOf<Source> blocks, Index count, Op op) {
  constexpr unsigned share = row_update_elements * block_threads;
  const Index first = Index{blockIdx.x} * share;
  const auto end = static_cast<unsigned>(smaller<Index>(share, count - first));
  update_strided<Source, row_update_elements>(threadIdx.x, end, end, block_threads, op,
                                              RunCursors<CursorOf<Source>>{blocks + first});
}

template <class Source, class Op>
void start(PacketsSchedule, const Call<Pattern::for_each>& call, const Source& source,
           const Op& op) {
  const Index count = lead_of(source).extents.element_count;
  launch(call.name, update_blocks<Source, Op>, blocks_for(divide_up(count, row_update_elements)),
         call.stream, solid_cursor(source), count, op);
}

template <class T, int Rank, class Mapping, class Op>
void start(PacketsSchedule, const Call<Pattern::for_each>& call, const View<T, Rank, Mapping>& view,
           const Op& op) {
  using Value = std::remove_const_t<T>;
  const Index count = view.extents.element_count;
  launch(call.name, update_block<Value, std::is_const_v<T>, Op>, divide_up(count, run_elements<T>),
         call.stream, const_cast<Value*>(view.solid_block()), count, op);
}

#endif

}  // namespace layoutbench::detail
