#pragma once

#include <layoutbench/schedules/parts/held.cuh>

namespace layoutbench::detail {

/// The block leaves in `terms` what `op` maps a zip's contiguous run to, reading both arrays in
/// packets if those line up. Returns the first term's place, which lets packets land aligned.
template <class T, class U, class Op, class Total, Index Room>
__device__ unsigned map_run(const Cursor<T, U>& run, unsigned count, const Op& op,
                            Total (&terms)[Room]) {
  constexpr unsigned width = smaller(packet_elements<T>, packet_elements<U>);
  static_assert(Room >= tile_elements(sizeof(T)) + width - 1);
  constexpr unsigned batch = elements_in_flight(sizeof(T) + sizeof(U), row_packets);
  using Packets = Cursor<Packet<T, width>, Packet<U, width>>;
  const auto second = reinterpret_cast<std::uintptr_t>(run.second);
  const auto lag = reinterpret_cast<std::uintptr_t>(run.first) / sizeof(T) - second / sizeof(U);
  const Cut<T, width> cut(run.first, count,
                          lag % width == 0 && second % alignof(Packet<U, 1>) == 0);
  const unsigned shift = (0U - cut.head) % width;
  const Packets packets{reinterpret_cast<const Packet<T, width>*>(run.first + cut.head),
                        reinterpret_cast<const Packet<U, width>*>(run.second + cut.head)};
  auto* const results = reinterpret_cast<Packet<Total, width>*>(terms + shift + cut.head);
  if (cut.own_single() < cut.single_count) {
    prefetch(run.first + cut.single(cut.own_single()));
    prefetch(run.second + cut.single(cut.own_single()));
  }
#pragma unroll 1
  for (unsigned own = threadIdx.x; own < cut.packet_count; own += batch * block_threads) {
    const auto each = [&](const auto& visit) {
#pragma unroll
      for (unsigned k = 0; k < batch; ++k) {
        if (own + k * block_threads < cut.packet_count) visit(k, own + k * block_threads);
      }
      end_of_loads();
    };
    Held<Packets> held[batch];
    Packet<Total, width> mapped[batch];
    clear(held, mapped);
    each([&](unsigned k, unsigned i) { held[k].template load<true>(packets + i); });
    each([&](unsigned k, unsigned) {
#pragma unroll
      for (unsigned j = 0; j < width; ++j)
        mapped[k][j] = map_on_device(Cursor<T, U>{&held[k].first[0][j], &held[k].second[0][j]}, op);
    });
    each([&](unsigned k, unsigned i) { results[i] = mapped[k]; });
  }
#pragma unroll 1
  for (unsigned i = cut.own_single(); i < cut.single_count; i += block_threads)
    terms[shift + cut.single(i)] = map_on_device(run + cut.single(i), op);
  return shift;
}

}  // namespace layoutbench::detail
