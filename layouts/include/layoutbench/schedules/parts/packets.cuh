#pragma once

#include <layoutbench/detail/operands.hpp>
#include <layoutbench/schedules/parts/loads.cuh>
#include <layoutbench/schedules/parts/tuning.hpp>

#include <cstdint>
#include <cstring>

// A block's pass over one contiguous run of elements, 16 bytes to an access where it can.
namespace layoutbench::detail {

LB_HOST_DEVICE constexpr bool divides_16(Index bytes) { return 16 % bytes == 0; }

template <class T>
inline constexpr unsigned packet_elements = divides_16(sizeof(T)) ? 16 / sizeof(T) : 1;

/// Room for `Count` elements that needs no default constructor, in registers or shared memory.
template <class T, unsigned Count, unsigned Alignment = alignof(T)>
union alignas(Alignment) Slots {
  T items[Count];
  LB_HOST_DEVICE Slots() {}
  LB_HOST_DEVICE T& operator[](unsigned i) { return items[i]; }
};

/// For registers that are loaded only on a condition. Left unset, they would count as in use from
/// the kernel's first instruction.
template <class... Held>
__device__ void clear(Held&... held) {
  (memset(static_cast<void*>(&held), 0, sizeof held), ...);
}

/// Elements that one aligned access moves together.
template <class T, unsigned Width = packet_elements<T>>
using Packet = Slots<T, Width, divides_16(Width * sizeof(T)) ? Width * sizeof(T) : alignof(T)>;

/// A run cut into `head` single elements, packets from a cache line on, and the singles left over.
template <class T, unsigned Width = packet_elements<T>>
struct Cut {
  static constexpr unsigned width = Width;
  unsigned head = 0;
  unsigned packet_count;
  unsigned single_count;

  __device__ Cut(const T* first, unsigned count, bool has_packets = true) {
    const auto gap =
        static_cast<unsigned>(0 - reinterpret_cast<std::uintptr_t>(first)) % line_bytes;
    if (divides_16(sizeof(T)))
      head = gap % sizeof(T) == 0 ? smaller<unsigned>(gap / sizeof(T), count) : count;
    if (!has_packets) head = count;
    packet_count = (count - head) / width;
    single_count = count - packet_count * width;
  }

  /// Where the i-th of the single elements is in the run.
  __device__ unsigned single(unsigned i) const { return i < head ? i : i + packet_count * width; }
  /// The last threads take the singles: they are the ones with the fewest packets.
  __device__ static unsigned own_single() { return block_threads - 1 - threadIdx.x; }
};

template <class T>
inline constexpr unsigned block_in_flight =
    std::is_const_v<T> ? solid_read_packets : solid_update_packets;

/// A block's share of a solid block.
template <class T>
inline constexpr unsigned run_elements =
    block_in_flight<T> * block_threads * packet_elements<std::remove_const_t<T>>;

/// Applies `op` to each element of the run, with `InFlight` loads issued by each thread before it
/// uses the first. A const `T` is never written back, and the compiler drops the loads of an `op`
/// that only writes.
template <unsigned InFlight, class T, class Op>
__device__ void update_run(T* first, unsigned count, const Op& op) {
  using Value = std::remove_const_t<T>;
  using Wide = Packet<Value>;
  const Cut<Value> cut(first, count);
  first = in_global_memory(first);
  auto* packets = reinterpret_cast<Wide*>(const_cast<Value*>(first) + cut.head);

  // Loaded before the packets and used after them, so that the waits overlap.
  const unsigned own = cut.own_single();
  Slots<Value, 1> single;
  clear(single);
  if (own < cut.single_count) single[0] = first[cut.single(own)];

#pragma unroll 1
  for (unsigned base = threadIdx.x; base < cut.packet_count; base += InFlight * block_threads) {
    Wide held[InFlight];
    clear(held);
#pragma unroll
    for (unsigned k = 0; k < InFlight; ++k) {
      if (base + k * block_threads < cut.packet_count) held[k] = packets[base + k * block_threads];
    }
    end_of_loads();
#pragma unroll
    for (unsigned k = 0; k < InFlight; ++k) {
      if (base + k * block_threads >= cut.packet_count) continue;
#pragma unroll
      for (unsigned j = 0; j < cut.width; ++j) op(static_cast<T&>(held[k][j]));
      if constexpr (!std::is_const_v<T>) packets[base + k * block_threads] = held[k];
    }
  }

  if (own >= cut.single_count) return;
  op(static_cast<T&>(single[0]));
  if constexpr (!std::is_const_v<T>) first[cut.single(own)] = single[0];
#pragma unroll 1
  for (unsigned i = own + block_threads; i < cut.single_count; i += block_threads) {
    op(first[cut.single(i)]);
  }
}

}  // namespace layoutbench::detail
