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

template <class ViewType, class Op>
__global__ void __launch_bounds__(block_threads)
    update_row_packets(ViewType view, Index row_packets, Op op) {
  using T = typename ViewType::Element;
  constexpr unsigned width = packet_elements<T>;
  const Index leaf = global_thread() / row_packets;
  if (leaf >= view.rows()) return;
  const Index column = (global_thread() - leaf * row_packets) * width;
  const auto count =
      static_cast<unsigned>(smaller<Index>(view.extents.rows.max_size - column, width));
  // With no padded planes, a row's number is enough to find it.
  T* first = view.address({0, leaf}, column);
  auto* place = reinterpret_cast<Packet<T, width>*>(first);

  // A row's last packet may reach into the padding, which is left alone. Both kinds are loaded
  // before either is used, so that a warp waits only once.
  Packet<T, width> whole;
  Slots<T, width> part;
  clear(whole, part);
  if (count == width) whole = *place;
#pragma unroll
  for (unsigned j = 0; j + 1 < width; ++j) {
    if (count != width && j < count) part[j] = first[j];
  }
  end_of_loads();
  if (count == width) {
#pragma unroll
    for (unsigned j = 0; j < width; ++j) op(whole[j]);
    *place = whole;
    return;
  }
#pragma unroll
  for (unsigned j = 0; j + 1 < width; ++j) {
    if (j >= count) break;
    op(part[j]);
    first[j] = part[j];
  }
}

template <class ViewType, class Op>
void update_pitched(const char* name, const ViewType& view, const Op& op, const Stream& stream) {
  const Index row_packets =
      divide_up(view.extents.rows.max_size, packet_elements<typename ViewType::Element>);
  launch(name, update_row_packets<ViewType, Op>, blocks_for(view.rows() * row_packets), stream,
         view, row_packets, op);
}

}  // namespace layoutbench::detail
