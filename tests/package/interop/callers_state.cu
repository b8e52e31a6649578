// The library leaves the caller's errors, captures and contexts as it finds them. This file is
// compiled with per-thread default streams.
#include <cuda.h>
#include <dlfcn.h>
#include <layoutbench/layoutbench.hpp>

#include "checks.hpp"

namespace {

struct Increment {
  __device__ void operator()(int& element) const { ++element; }
};

__global__ void store_late(int* place, int value) {
  constexpr long long cycles = 50'000'000;
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
  *place = value;
}

/// A transfer each way, and a sum that needs scratch memory.
bool works_here() {
  const Rows rows = ragged(300);
  const lb::Slab2<int> array(rows);
  const Results sums(rows.size(), {});
  lb::reduce_rows(array, lb::Sum<int>{}, sums.device());
  return sums.host() == row_sums(rows) && downloaded(lb::Sliced<int>(rows), {}) == rows;
}

/// From the driver that the runtime has loaded, so that the program links without one.
template <class Function>
Function* driver_call(const char* name) {
  return reinterpret_cast<Function*>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), name));
}

/// Captures the work on the stream, launches the graph and waits. False if any of that fails.
bool runs_as_graph(const lb::Stream& stream, lb::detail::FunctionRef<void()> queue_work) {
  if (cudaStreamBeginCapture(stream.handle(), cudaStreamCaptureModeGlobal) != cudaSuccess)
    return false;
  queue_work();
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  const bool ran = cudaStreamEndCapture(stream.handle(), &graph) == cudaSuccess &&
                   cudaGraphInstantiate(&runnable, graph) == cudaSuccess &&
                   cudaGraphLaunch(runnable, stream.handle()) == cudaSuccess &&
                   cudaStreamSynchronize(stream.handle()) == cudaSuccess;
  if (runnable != nullptr) cudaGraphExecDestroy(runnable);
  if (graph != nullptr) cudaGraphDestroy(graph);
  return ran;
}

}  // namespace

void check_first_capture(const lb::Stream& stream) {
  for (const lb::Variant variant : {lb::Variant::textbook, lb::Variant::tuned}) {
    const Rows rows = ragged(300);
    const lb::Flat<int> array(rows, stream, {variant});
    const Results sums(rows.size(), stream);
    const bool ran = runs_as_graph(
        stream, [&] { lb::reduce_rows(array, lb::Sum<int>{}, sums.device(), stream); });
    check(ran && sums.host() == row_sums(rows), "an array's first pattern, captured in a graph");
  }
}

void check_earlier_work(const lb::Stream& stream) {
  const lb::Shape shape = lb::Shape::rectangle(1, 1);
  const lb::Buffer pinned(lb::Memory::pinned, sizeof(int), stream);
  lb::Flat<int> array(shape, stream);
  lb::Bundle<int> bundle(1, stream);
  int back = 0;
  store_late<<<1, 1, 0, stream.handle()>>>(pinned.data<int>(), 7);
  array.upload(lb::packed(pinned.data<int>(), shape), stream);
  store_late<<<1, 1, 0, stream.handle()>>>(pinned.data<int>(), 8);
  bundle.upload({pinned.data<int>(), 1}, stream);
  bundle.download({&back, 1}, stream);
  check(downloaded(array, stream) == Rows{{7}} && back == 8, "uploads wait for their stream");
}

void check_callers_error(const lb::Stream& stream) {
  const Rows rows = ragged(300);
  void* too_large = nullptr;
  const cudaError_t own = cudaMalloc(&too_large, std::size_t{1} << 50);
  const lb::Sliced<int> array(rows, stream);
  const Results sums(rows.size(), stream);
  lb::reduce_rows(array, lb::Sum<int>{}, sums.device(), stream);
  check(sums.host() == row_sums(rows) && own != cudaSuccess && cudaGetLastError() == own,
        "an error of the caller's is neither blamed on the library nor cleared");
}

void check_default_stream() {
  const lb::Flat<int> array(Rows{{1}});
  // The legacy stream cannot be used while this one is captured, so a launch there must fail, where
  // one on the per-thread stream would be captured.
  bool is_legacy = false;
  runs_as_graph(cudaStreamPerThread, [&] {
    try {
      lb::for_each(array, Increment{});
    } catch (const lb::Error&) {
      is_legacy = true;
    }
  });
  cudaGetLastError();
  check(is_legacy, "without a stream, a pattern takes the legacy one");
  const bool ran = runs_as_graph(cudaStreamPerThread,
                                 [&] { lb::for_each(array, Increment{}, cudaStreamPerThread); });
  check(ran && downloaded(array, cudaStreamPerThread) == Rows{{2}},
        "or the per-thread one, by name");
}

void check_other_contexts() {
  const auto create = driver_call<CUresult(CUcontext*, unsigned, CUdevice)>("cuCtxCreate_v2");
  const auto destroy = driver_call<CUresult(CUcontext)>("cuCtxDestroy_v2");
  for (const char* what : {"a second context", "a third, after the second was destroyed"}) {
    CUcontext context = nullptr;
    check(
        create(&context, 0, 0) == CUDA_SUCCESS && works_here() && destroy(context) == CUDA_SUCCESS,
        what);
  }
  check(works_here(), "the first context again");
  lb::default_runtime().release_staging();
  check(cudaDeviceReset() == cudaSuccess && works_here(), "after cudaDeviceReset");
}
