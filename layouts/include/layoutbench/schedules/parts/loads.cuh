#pragma once

#include <layoutbench/schedules/parts/launch.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

// The ways in which the schedules ask for memory. Each has a plain form for other compilers.
namespace layoutbench::detail {

/// Keeps the compiler from moving a batch of loads down to their uses, one wait after another.
__device__ inline void end_of_loads() { asm volatile("" ::: "memory"); }

// A pointer that was loaded from a table might lead anywhere, for all that the compiler knows.
// Passing it through these two says that it is not into shared memory, and gets cheaper accesses.

__device__ inline std::uintptr_t global_address(const void* pointer) {
  auto address = reinterpret_cast<std::uintptr_t>(pointer);
#ifdef __CUDA_ARCH__
  // In assembly, or the compiler would cancel the two conversions and forget.
  asm("cvta.to.global.u64 %0, %1;" : "=l"(address) : "l"(pointer));
#endif
  return address;
}

template <class T>
__device__ T* global_pointer(std::uintptr_t address) {
#ifdef __CUDA_ARCH__
  return static_cast<T*>(__cvta_global_to_generic(address));
#else
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
#endif
}

template <class T>
__device__ T* in_global_memory(T* pointer) {
  return global_pointer<T>(global_address(pointer));
}

/// Whether one instruction can move a `T`.
template <class T>
inline constexpr bool is_word = alignof(T) == sizeof(T) && sizeof(T) >= 4 && sizeof(T) <= 16;

#ifdef __CUDA_ARCH__
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 4, int, std::conditional_t<sizeof(T) == 8, int2, int4>>;
#endif

/// `Once` is for a value that will not be read again, so that it does not push a functor's own
/// look-up tables out of the caches.
template <bool Once, class T>
__device__ void load_value(T& value, const T* place) {
#ifdef __CUDA_ARCH__
  if constexpr (Once && is_word<T>) {
    const BitsOf<T> bits = __ldcs(reinterpret_cast<const BitsOf<T>*>(place));
    memcpy(&value, &bits, sizeof value);
    return;
  }
#endif
  value = *place;
}

/// The compiler may store a struct member by member, and each part of a sector then costs DRAM as
/// much as the whole struct would.
template <class T>
__device__ void store_whole(T* global, const T& value) {
#ifdef __CUDA_ARCH__
  if constexpr (is_word<T> && std::is_class_v<T>) {
    BitsOf<T> bits;
    memcpy(&bits, &value, sizeof bits);
    return __stwb(reinterpret_cast<BitsOf<T>*>(global), bits);
  }
#endif
  *global = value;
}

/// Starts a copy from global to shared memory. From Ampere on it needs no register, so a thread can
/// have any number in flight.
template <class T>
__device__ void start_copy(T* shared, const T* global) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (is_word<T>) {
    const auto to = static_cast<unsigned>(__cvta_generic_to_shared(shared));
    const auto from = __cvta_generic_to_global(global);
    if constexpr (sizeof(T) == 16) {
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from));
    } else {
      asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(from),
                   "n"(sizeof(T)));
    }
    return;
  }
#endif
  *shared = *global;
}

/// Waits for the whole block's copies, and is a barrier.
__device__ inline void finish_copies() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  __syncthreads();
}

__device__ inline void prefetch([[maybe_unused]] const void* global) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L1 [%0];" ::"l"(__cvta_generic_to_global(global)));
#endif
}

}  // namespace layoutbench::detail
