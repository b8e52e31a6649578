#pragma once

#include <layoutbench/error.hpp>
#include <layoutbench/runtime.hpp>

// Device code is compiled by nvcc, or by anything else that defines LB_LAUNCH and CUDA's built-ins.
#if defined(__CUDACC__) && !defined(LB_LAUNCH)
#define LB_LAUNCH(kernel, blocks, threads, stream) (kernel)<<<(blocks), (threads), 0, (stream)>>>
#endif

#ifdef LB_LAUNCH

namespace layoutbench::detail {

inline constexpr unsigned block_threads = 256;
inline constexpr unsigned warp_lanes = 32;
inline constexpr unsigned all_lanes = 0xffffffffU;

/// Shared memory comes out of the L1 cache, and the driver gives a kernel as much as its blocks can
/// use. `shared_percent` of the most that an SM allows asks for fewer blocks and more cache.
struct Grid {
  static constexpr int any_share = -1;
  Index block_count;
  int shared_percent;
  Grid(Index blocks, int percent = any_share) : block_count(blocks), shared_percent(percent) {}
};

/// Queues `kernel` on a row of blocks of `block_threads`. No blocks is no launch.
template <class... Parameters, class... Arguments>
void launch(const char* name, void (*kernel)(Parameters...), Grid grid, const Stream& stream,
            const Arguments&... arguments) {
  if (grid.block_count == 0) return;
  if (grid.block_count > 0x7fffffff) refuse("the array needs more blocks than a grid holds");
  const auto closure = [=, on = stream.handle()] {
#ifdef __CUDACC__
    // A failure stays the thread's last error, which the runtime reads after the launch.
    if (grid.shared_percent != Grid::any_share) {
      cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                           grid.shared_percent);
    }
#endif
    LB_LAUNCH(kernel, static_cast<unsigned>(grid.block_count), block_threads, on)(arguments...);
  };
  const auto run = [](const void* erased) { (*static_cast<const decltype(closure)*>(erased))(); };
  stream.runtime().launch({name, run, &closure, sizeof closure}, stream.handle());
}

constexpr Index blocks_for(Index thread_count) { return divide_up(thread_count, block_threads); }

__device__ inline Index global_thread() { return Index{blockIdx.x} * block_threads + threadIdx.x; }

}  // namespace layoutbench::detail

#endif
