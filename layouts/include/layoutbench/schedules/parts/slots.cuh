#pragma once

#include <layoutbench/schedules/parts/launch.hpp>

#include <cstring>

// Room for elements in registers or shared memory.
namespace layoutbench::detail {

/// It needs no default constructor.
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

LB_HOST_DEVICE constexpr bool divides_16(Index bytes) { return 16 % bytes == 0; }

template <class T>
inline constexpr unsigned packet_elements = divides_16(sizeof(T)) ? 16 / sizeof(T) : 1;

/// Elements that one aligned access moves together.
template <class T, unsigned Width = packet_elements<T>>
using Packet = Slots<T, Width, divides_16(Width * sizeof(T)) ? Width * sizeof(T) : alignof(T)>;

/// Slots that can be read as packets.
template <class T, unsigned Count>
using PacketSlots = Slots<T, Count, larger<unsigned>(alignof(T), 16)>;

}  // namespace layoutbench::detail
