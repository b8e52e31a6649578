#pragma once

#include <layoutbench/error.hpp>
#include <layoutbench/runtime.hpp>
#include <layoutbench/schedules/parts/tuning.hpp>

// Device code is compiled by nvcc, or by anything else that defines LB_LAUNCH and CUDA's built-ins.
#if defined(__CUDACC__) && !defined(LB_LAUNCH)
#define LB_LAUNCH(kernel, blocks, threads, stream) (kernel)<<<(blocks), (threads), 0, (stream)>>>
#endif

#ifdef LB_LAUNCH

namespace layoutbench::detail {

/// Whether there is anything to launch.
inline bool has_blocks(Index blocks) {
  if (blocks > 0x7fffffff) refuse("the array needs more blocks than a grid holds");
  return blocks != 0;
}

template <class Closure>
void queue_closure(const char* name, const Closure& closure, const Stream& stream) {
  const auto run = [](const void* erased) { (*static_cast<const Closure*>(erased))(); };
  stream.runtime().launch({name, run, &closure, sizeof closure}, stream.handle());
}

#ifdef __CUDACC__

/// One copy serves a file's hundreds of kernels, which keeps its host code quick to compile. It is
/// hidden because a shared library's kernels are known only to that library's CUDA runtime.
[[gnu::noinline, gnu::visibility("hidden")]] inline void queue_untyped(const char* name,
                                                                       const void* kernel,
                                                                       Index blocks,
                                                                       const Stream& stream,
                                                                       const void** arguments) {
  if (!has_blocks(blocks)) return;
  // The CUDA runtime runs this at once, so it may refer to the arguments.
  const auto closure = [&] {
    // Unlike <<<>>>, this has a status of its own, so an error that the caller left behind is
    // neither taken for ours nor cleared. A null stream is the legacy one, as in the runtime's
    // calls.
    const cudaError_t status = cudaLaunchKernel(
        kernel, static_cast<unsigned>(blocks), block_threads, const_cast<void**>(arguments), 0,
        stream.handle() ? stream.handle() : cudaStreamLegacy);
    if (status != cudaSuccess) fail_launch(name, status);
  };
  queue_closure(name, closure, stream);
}

#endif

/// Queues `kernel` on a row of blocks of `block_threads`. No blocks is no launch.
/// common_type_t leaves `Parameters` to the kernel alone, so that arguments convert to them.
template <class... Parameters>
void launch(const char* name, void (*kernel)(Parameters...), Index blocks, const Stream& stream,
            const std::common_type_t<Parameters>&... arguments) {
#ifdef __CUDACC__
  const void* places[] = {static_cast<const void*>(&arguments)..., nullptr};
  queue_untyped(name, reinterpret_cast<const void*>(kernel), blocks, stream, places);
#else
  if (!has_blocks(blocks)) return;
  const auto closure = [=, on = stream.handle()] {
    LB_LAUNCH(kernel, static_cast<unsigned>(blocks), block_threads, on)(arguments...);
  };
  queue_closure(name, closure, stream);
#endif
}

constexpr Index blocks_for(Index thread_count) { return divide_up(thread_count, block_threads); }

__device__ inline Index global_thread() { return Index{blockIdx.x} * block_threads + threadIdx.x; }

}  // namespace layoutbench::detail

#endif
