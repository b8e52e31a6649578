#pragma once

#include <layoutbench/schedules/packets.cuh>
#include <layoutbench/views/strided.hpp>

// Updates a rectangular array whose rows all start on a packet. Arithmetic finds each packet, so a
// thread takes one, as in a solid block.
namespace layoutbench::detail {

/// One that is only read needs more than a packet in flight.
template <class ViewType>
inline constexpr bool may_update_packets =
    is_strided<ViewType> && divides_16(sizeof(typename ViewType::Element)) &&
    !std::is_const_v<typename ViewType::Element>;

template <class ViewType>
bool has_packet_rows(const ViewType& view) {
  const auto start = reinterpret_cast<std::uintptr_t>(view.mapping.values);
  return view.extents.rectangular() && (start | view.mapping.pitch_bytes) % 16 == 0;
}

/// A row has `row_threads`. Those past its `row_packets` take an element each.
template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads)
    update_row_packets(ViewType view, Index row_packets, Index row_threads, Op op) {
  using T = typename ViewType::Element;
  constexpr unsigned width = packet_elements<T>;
  const Index leaf = global_thread() / row_threads;
  if (leaf >= view.rows()) return;
  const Index own = global_thread() - leaf * row_threads;
  const bool has_packet = own < row_packets;
  // With no padded planes, a row's number is enough to find it.
  T* first = view.address({0, leaf}, has_packet ? own * width : row_packets * (width - 1) + own);
  auto* place = reinterpret_cast<Packet<T, width>*>(first);

  // Both kinds are loaded before either is used, so that a warp waits only once.
  Packet<T, width> packet;
  Slots<T, 1> single;
  clear(packet, single);
  if (has_packet) packet = *place;
  if (!has_packet) single[0] = *first;
  end_of_loads();
  if (has_packet) {
#pragma unroll
    for (unsigned j = 0; j < width; ++j) op(packet[j]);
    *place = packet;
  } else {
    op(single[0]);
    *first = single[0];
  }
}

template <class ViewType, class Op>
void update_pitched(const char* name, const ViewType& view, const Op& op, const Stream& stream) {
  constexpr unsigned width = packet_elements<typename ViewType::Element>;
  const Index columns = view.extents.rows.max_size;
  // Packets fill whole sectors only. A warp then writes a row's last, partial sector in one store,
  // where each of several would cost as much.
  const Index row_packets = columns / width / 2 * 2;
  const Index row_threads = columns - row_packets * (width - 1);
  launch(name, update_row_packets<ViewType, Op>, blocks_for(view.rows() * row_threads), stream,
         view, row_packets, row_threads, op);
}

}  // namespace layoutbench::detail
