#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/schedules/parts/launch.hpp>

#ifdef LB_LAUNCH
#include <layoutbench/schedules/parts/runs.cuh>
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

/// Stands for every source with these elements, so that all layouts share a kernel. They are
/// wrapped because nvcc 13.0 misspells a const type that is itself a kernel's template argument.
template <class T, class U = const Absent>
using Blocks = Zip<View<T, 2, MappingBase>, View<U, 2, MappingBase>>;

/// What one block of threads takes of them.
template <class Source, class T = FirstOf<Source>, class U = SecondOf<Source>>
struct BlockShare {
  static constexpr unsigned packets =
      std::is_const_v<T> && std::is_const_v<U> ? solid_read_packets : solid_update_packets;
  static constexpr Index elements = Index{packets} * block_threads * pair_width<T, U>;

  template <class Op>
  __device__ static void update(const CursorOf<Source>& blocks, Index count, Index share,
                                const Op& op) {
    const Index first = share * elements;
    update_run<Source, packets>(blocks + first, smaller(elements, count - first), op);
  }
};

template <class Source, class Op>
__global__ void __launch_bounds__(block_threads)
    update_blocks(CursorOf<Source> blocks, Index count, Op op) {
  BlockShare<Source>::update(blocks, count, blockIdx.x, op);
}

template <class Source, class Op>
void start(PacketsSchedule, const Call<Pattern::for_each>& call, const Source& source,
           const Op& op) {
  using Shared = Blocks<FirstOf<Source>, SecondOf<Source>>;
  const Index count = lead_of(source).extents.element_count;
  launch(call.name, update_blocks<Shared, Op>, divide_up(count, BlockShare<Shared>::elements),
         call.stream, solid_cursor(source), count, op);
}

#endif

}  // namespace layoutbench::detail
