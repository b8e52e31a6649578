#pragma once

#include <layoutbench/detail/operands.hpp>

#include <limits>
#include <type_traits>
#include <utility>

// The type in which a reduction accumulates.
namespace layoutbench::detail {

template <class Identity, class Out>
constexpr bool out_loses_nothing() {
  if constexpr (std::is_arithmetic_v<Identity> && std::is_arithmetic_v<Out>) {
    return std::numeric_limits<Out>::digits >= std::numeric_limits<Identity>::digits &&
           (std::is_floating_point_v<Out> || std::is_integral_v<Identity>);
  } else {
    return !std::is_convertible_v<Out, Identity>;
  }
}

template <class Op>
using IdentityOf = std::decay_t<decltype(some<Op>().identity())>;

/// What holds a reduction's partial results: the identity's type, unless the output's is as good.
template <class Op, class Out>
using TotalOf = std::conditional_t<out_loses_nothing<IdentityOf<Op>, Out>(), Out, IdentityOf<Op>>;

/// The size of a reduction's partial results, or for any other functor that of `Otherwise`.
template <class Op, class Otherwise, class = void>
inline constexpr Index total_bytes = sizeof(Otherwise);
template <class Op, class Otherwise>
inline constexpr Index
    total_bytes<Op, Otherwise, std::enable_if_t<std::is_object_v<IdentityOf<Op>>>> =
        sizeof(IdentityOf<Op>);

/// nvcc's host compiler cannot see into device code, so this is true only of a certain mistake.
template <class Void, class Op, class... Elements>
struct GivesReal : std::false_type {};
template <class Op, class... Elements>
struct GivesReal<
    std::enable_if_t<std::is_floating_point_v<decltype(some<Op>().map(some<Elements>()...))> ||
                     std::is_floating_point_v<decltype(some<Op>().combine(
                         some<IdentityOf<Op>>(), some<IdentityOf<Op>>()))>>,
    Op, Elements...> : std::true_type {};

template <class Source, class Op, class Out>
void check_totals() {
  static_assert(!std::is_void_v<IdentityOf<Op>>,
                "identity() must name its return type: nvcc hides a __device__ function's `auto`");
  static_assert(
      !OfArguments<GivesReal, Op, Source>::value ||
          !(std::is_integral_v<TotalOf<Op, Out>> || std::is_integral_v<Out>),
      "an integer would cut the results: give the identity and out a floating-point type");
}

}  // namespace layoutbench::detail
