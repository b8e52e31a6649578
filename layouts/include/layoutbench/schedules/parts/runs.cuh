#pragma once

#include <layoutbench/schedules/parts/held.cuh>

// A block's passes over one contiguous run of elements, 16 bytes to an access where it can.
namespace layoutbench::detail {

template <class T, class U>
inline constexpr unsigned pair_width = smaller(packet_elements<T>, packet_elements<U>);

/// A run cut into `head` single elements, packets from a cache line on, and the singles left over.
/// A zip whose packets would not line up has none.
template <class T, class U>
struct Cut {
  static constexpr unsigned width = pair_width<T, U>;
  using First = Packet<T, width>;
  using Second = std::conditional_t<Cursor<T, U>::zipped, Packet<U, width>, Absent>;
  Cursor<T, U> run;
  Cursor<First, Second> packets;
  unsigned head = 0;
  unsigned packet_count;
  unsigned single_count;

  __device__ Cut(const Cursor<T, U>& start, unsigned count) : run(start) {
    const auto past = [](const void* place, unsigned bytes) {
      return static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(place)) % bytes;
    };
    if (divides_16(sizeof(T)))
      head = smaller<unsigned>((0U - past(run.first, line_bytes)) % line_bytes / sizeof(T), count);
    packets = {reinterpret_cast<const First*>(run(head).first),
               reinterpret_cast<const Second*>(run(head).second)};
    if (past(packets.first, alignof(First)) + past(packets.second, alignof(Second)) != 0)
      head = count;
    packet_count = (count - head) / width;
    single_count = count - packet_count * width;
  }

  /// Where a copy of the run starts among PacketSlots, so that its packets land aligned.
  __device__ unsigned shift() const { return (0U - head) % width; }

  /// Calls `visit` with their places in the run. The last threads take them, having fewest packets.
  template <class Visit>
  __device__ void each_single(const Visit& visit) const {
#pragma unroll 1
    for (unsigned i = block_threads - 1 - threadIdx.x; i < single_count; i += block_threads)
      visit(i < head ? i : i + packet_count * width);
  }

  /// So that the wait for them overlaps that for the packets. It is worth up to 9% of a SpMV.
  __device__ void prefetch_singles() const {
    each_single([&](unsigned i) {
      prefetch(run(i).first);
      if (run.zipped) prefetch(run(i).second);
    });
  }
};

/// Applies a functor of for_each, with at most `InFlight` packets to a thread at a time.
template <class Source, unsigned InFlight, class Op>
__device__ void update_run(const CursorOf<Source>& run, unsigned count, const Op& op) {
  const Cut cut(in_global_memory(run), count);
  const auto on_packets = [&](auto&... packets) {
#pragma unroll
    for (unsigned j = 0; j < cut.width; ++j) op(packets.items[j]...);
  };
  cut.prefetch_singles();
  update_strided<Source, InFlight>(threadIdx.x, cut.packet_count, cut.packet_count, block_threads,
                                   on_packets, cut.packets);
  cut.each_single([&](unsigned i) { apply_at<Source>(cut.run + i, op); });
}

/// Starts copies of a tile's run into shared memory, and returns the Cut's shift.
template <class T, Index Room>
__device__ unsigned copy_run(const Cursor<T>& run, unsigned count, T (&values)[Room]) {
  const Cut cut(run, count);
  T* const first = values + cut.shift();
  auto* const packets = reinterpret_cast<Packet<T>*>(first + cut.head) + threadIdx.x;
  each_below<divide_up(Room / cut.width, block_threads)>(
      cut.packet_count - threadIdx.x, block_threads,
      [&](int, int i) { start_copy(packets + i, cut.packets.first + threadIdx.x + i); });
  cut.each_single([&](unsigned i) { start_copy(first + i, run.first + i); });
  return cut.shift();
}

/// The same for what `op` maps a zip's run to.
template <class T, class U, class Op, class Total, Index Room>
__device__ unsigned map_run(const Cursor<T, U>& run, unsigned count, const Op& op,
                            Total (&terms)[Room]) {
  constexpr unsigned width = pair_width<T, U>;
  static_assert(Room >= tile_elements(sizeof(T)) + width - 1);
  constexpr unsigned batch = elements_in_flight(sizeof(T) + sizeof(U), row_packets);
  const Cut cut(run, count);
  Total* const first = terms + cut.shift();
  auto* const results = reinterpret_cast<Packet<Total, width>*>(first + cut.head);
  cut.prefetch_singles();
#pragma unroll 1
  for (unsigned own = threadIdx.x; own < cut.packet_count; own += batch * block_threads) {
    const int end = cut.packet_count - own;
    Held<decltype(cut.packets)> held[batch];
    Packet<Total, width> mapped[batch];
    clear(mapped);
    load_batch<true>(held, end, block_threads, cut.packets + own);
    each_below<batch>(end, block_threads, [&](int k, int) {
#pragma unroll
      for (unsigned j = 0; j < width; ++j)
        mapped[k][j] = map_on_device(Cursor<T, U>{&held[k].first[0][j], &held[k].second[0][j]}, op);
    });
    end_of_loads();
    each_below<batch>(end, block_threads, [&](int k, int i) { results[own + i] = mapped[k]; });
  }
  cut.each_single([&](unsigned i) { first[i] = map_on_device(run + i, op); });
  return cut.shift();
}

}  // namespace layoutbench::detail
