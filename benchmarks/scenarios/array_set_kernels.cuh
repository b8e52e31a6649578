#pragma once

#include <layoutbench/detail/cpu.hpp>
#include <layoutbench/schedules/packets.hpp>

#include <algorithm>

#include "scenarios/array_set_types.hpp"

// One kernel over several arrays. It reaches them through an `Operands` value: that is made from
// the AnySpans on the host, and its `each(visit)` calls `visit(values, count)` on the device.
namespace layoutbench::bench {

struct Negate {
  template <class T>
  using Access = T;

  LB_HOST_DEVICE void operator()(bool& element) const { element = !element; }
  template <class T>
  LB_HOST_DEVICE void operator()(T& element) const {
    element = static_cast<T>(T{0} - element);
  }
};

/// ReadAll, for elements of any type. No generated value is `rare`.
struct ReadAny {
  template <class T>
  using Access = const T;

  int rare;
  std::uint16_t* seen;
  template <class T>
  LB_HOST_DEVICE void operator()(const T& element) const {
    if (static_cast<int>(element) == rare) *seen = 1;
  }
};

#ifdef LB_LAUNCH

/// The i-th thread takes the i-th element of each array that has one.
template <class Op>
struct ElementPerThread {
  Op op;

  template <class T>
  __device__ void operator()(T* values, Index count) const {
    const Index i = detail::global_thread();
    if (i < count) op(values[i]);
  }
};

/// Each block takes one run of one array, 16 bytes to an access.
template <class Op>
struct RunPerBlock {
  Op op;
  /// The blocks of the arrays before this one.
  Index first_block = 0;

  template <class T>
  using Share = detail::BlockShare<detail::Blocks<typename Op::template Access<T>>>;

  template <class T>
  __device__ void operator()(T* values, Index count) {
    const Index end_block = first_block + detail::divide_up(count, Share<T>::elements);
    if (first_block <= blockIdx.x && blockIdx.x < end_block)
      Share<T>::update({values}, count, blockIdx.x - first_block, op);
    first_block = end_block;
  }
};

template <class Operands, class Visit>
__global__ void __launch_bounds__(detail::block_threads)
    visit_arrays(Operands operands, Visit visit) {
  operands.each(visit);
}

#endif

template <class Operands, class... Ts>
class ArraySetKernels {
 public:
  /// Fills in all that follows from the types.
  static ArraySet complete(ArraySet set) {
    set.kinds = {ElementKind{sizeof(Ts), generate_values<Ts>}...};
    set.allocate = allocate_arrays<Ts...>;
    set.read_all = read_all;
    set.negate = negate;
    return set;
  }

 private:
  static void read_all(const AnySpans& arrays, std::uint16_t* seen, Variant variant,
                       const Stream& stream) {
    for_each(arrays, ReadAny{127, seen}, variant, stream);
  }
  static void negate(const AnySpans& arrays, Variant variant, const Stream& stream) {
    for_each(arrays, Negate{}, variant, stream);
  }

  template <class Op>
  static void for_each(const AnySpans& arrays, const Op& op, Variant variant,
                       const Stream& stream) {
    if (!stream.runtime().on_cpu()) return on_gpu(arrays, op, variant, stream);
    const AnySpan* next = arrays.data();
    (on_cpu<Ts>(*next++, op, variant), ...);
  }

  /// `textbook` is a plain loop; `tuned` shares a long array among the threads.
  template <class T, class Op>
  static void on_cpu(AnySpan array, const Op& op, Variant variant) {
    if (array.count == 0) return;
    const Index grain = variant == Variant::tuned ? cpu::grain : array.count;
    detail::parallel_for(array.count, grain, [&](Index first, Index last) {
      cpu::each_in_span(static_cast<T*>(array.values) + first, last - first, op);
    });
  }

#ifdef LB_LAUNCH
  template <class Op>
  static void on_gpu(const AnySpans& arrays, const Op& op, Variant variant, const Stream& stream) {
    Index blocks = 0;
    if (variant == Variant::textbook) {
      for (const AnySpan& array : arrays)
        blocks = std::max(blocks, detail::blocks_for(array.count));
      return detail::launch("a thread per element", visit_arrays<Operands, ElementPerThread<Op>>,
                            blocks, stream, Operands(arrays), ElementPerThread<Op>{op});
    }
    const Index runs[] = {RunPerBlock<Op>::template Share<Ts>::elements...};
    for (Index i = 0; i < arrays.size(); ++i) blocks += detail::divide_up(arrays[i].count, runs[i]);
    detail::launch("a run per block", visit_arrays<Operands, RunPerBlock<Op>>, blocks, stream,
                   Operands(arrays), RunPerBlock<Op>{op});
  }
#else
  template <class Op>
  static void on_gpu(const AnySpans&, const Op&, Variant, const Stream&) {
    detail::refuse("this kernel was not compiled by nvcc");
  }
#endif
};

}  // namespace layoutbench::bench
