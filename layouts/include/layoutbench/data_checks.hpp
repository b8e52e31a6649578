#pragma once

#include <layoutbench/host_rows.hpp>
#include <layoutbench/misuse.hpp>

#include <type_traits>
#include <vector>

// Finds the usual mistakes in what an Array's constructors, upload() and download() are given.
// Any other type is left to overload resolution, so that what converts to host data still does.
namespace layoutbench {

template <class LayoutType, class T, int Rank>
class Array;

namespace detail {

template <class Data>
inline constexpr int vector_depth = 0;
template <class Item, class Allocator>
inline constexpr int vector_depth<std::vector<Item, Allocator>> = 1 + vector_depth<Item>;

template <class Data>
inline constexpr bool is_host_rows = false;
template <class T>
inline constexpr bool is_host_rows<HostRows<T>> = true;

/// `Data` as a source of values for an array of `T`.
template <class T, int Rank, class Data>
constexpr Misuse source_misuse() {
  if (std::is_pointer_v<std::decay_t<Data>>) return Misuse::bare_pointer;
  if (std::is_integral_v<Data>) return Misuse::bare_sizes;
  if (vector_depth<Data> != 0 && vector_depth<Data> != Rank) return Misuse::nesting;
  const bool fits =
      std::is_same_v<Data, Nested<T, Rank>> || std::is_convertible_v<Data, HostRows<const T>>;
  if (!fits && (vector_depth<Data> != 0 || is_host_rows<Data>)) return Misuse::host_element;
  return Misuse::none;
}

/// `Argument` is as a forwarding reference deduces it.
template <class T, int Rank, class Argument>
constexpr Misuse destination_misuse() {
  using Data = std::remove_cv_t<std::remove_reference_t<Argument>>;
  const bool is_const = std::is_same_v<Data, HostRows<const T>> ||
                        (std::is_same_v<Data, Nested<T, Rank>> && !std::is_same_v<Argument, Data&>);
  return is_const ? Misuse::const_destination : source_misuse<T, Rank, Data>();
}

/// The arguments of a constructor of `Target`.
template <class Target, class Data, class... Rest>
inline constexpr Misuse construction_misuse = Misuse::none;

template <class LayoutType, class T, int Rank, class Data, class... Rest>
inline constexpr Misuse construction_misuse<Array<LayoutType, T, Rank>, Data, Rest...> =
    source_misuse<T, Rank, Data>();

template <class LayoutType, class T, int Rank, class Other, class U, int OtherRank, class... Rest>
inline constexpr Misuse
    construction_misuse<Array<LayoutType, T, Rank>, Array<Other, U, OtherRank>, Rest...> =
        !std::is_same_v<T, U> || Rank != OtherRank                   ? Misuse::conversion_type
        : sizeof...(Rest) == 0 && !std::is_same_v<LayoutType, Other> ? Misuse::conversion_stream
                                                                     : Misuse::none;

/// Enables an overload that exists only to report `M`.
template <Misuse M>
using IfMisuse = std::enable_if_t<M != Misuse::none, int>;

}  // namespace detail
}  // namespace layoutbench
