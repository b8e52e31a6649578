#pragma once

#include <layoutbench/functor_checks.hpp>
#include <layoutbench/schedules/operands.hpp>

#include <type_traits>
#include <vector>

// Finds the first mistake in the arguments of each pattern: in its arrays, then its pointers, then
// its functor. `Array` is whatever the caller passed.
namespace layoutbench::detail {

template <class Array, class = void>
struct Operand {
  static constexpr Misuse misuse = Misuse::not_an_array;
  /// Lets fill() take any value, so that it is the array that gets the blame.
  struct Element {
    template <class Value>
    Element(const Value&);
  };
};
template <class Array>
using ViewOf = std::decay_t<decltype(std::declval<const Array&>().view())>;
template <class Array>
struct Operand<Array, std::void_t<typename ViewOf<Array>::Element>> {
  static constexpr Misuse misuse = Misuse::none;
  using Element = typename ViewOf<Array>::Element;
};
template <class A, class B>
struct Operand<Zip<A, B>> : Operand<void> {
  static constexpr Misuse misuse = Misuse::zip_elsewhere;
};

template <class Array>
using ElementOf = typename Operand<Array>::Element;
/// What a functor that only reads is given.
template <class Array>
using ValueOf = const ElementOf<Array>&;
template <class Pointer>
using PointeeOf = std::remove_pointer_t<std::decay_t<Pointer>>;

constexpr Misuse first_of(Misuse a, Misuse b) { return a != Misuse::none ? a : b; }

template <class Array>
inline constexpr Misuse target_misuse =
    std::is_const_v<ElementOf<Array>> ? Misuse::read_only_target : Operand<Array>::misuse;

template <class Out>
inline constexpr Misuse out_misuse =
    std::is_pointer_v<std::decay_t<Out>> && std::is_object_v<PointeeOf<Out>> &&
            !std::is_const_v<PointeeOf<Out>>
        ? Misuse::none
        : Misuse::out_pointer;

template <class Pointer>
inline constexpr int position_rank = 0;
template <int Rank>
inline constexpr int position_rank<const Position<Rank>*> = Rank;
template <int Rank>
inline constexpr int position_rank<Position<Rank>*> = Rank;

inline namespace LB_CHECKS {

/// Where a reduction keeps its two functions. patterns.hpp adds the case of reduction().
template <class Op>
struct PartsOf {
  using Map = MapOf<Op>;
  using Combine = CombineOf<Op>;
};

template <class Result, class Op, class... Values>
constexpr Misuse parts_misuse() {
  using Total = std::decay_t<std::invoke_result_t<IdentityOf<Op>>>;
  using Map = typename PartsOf<Op>::Map;
  using Combine = typename PartsOf<Op>::Combine;
  // A reduction's own combine() sees the output's type. A functor in reduction() sees the
  // identity's.
  using Partial = std::conditional_t<std::is_same_v<Combine, CombineOf<Op>>, Result, Total>;
  constexpr Misuse wrong_map = sizeof...(Values) == 1 ? Misuse::single_map : Misuse::zip_map;
  constexpr Misuse misuse =
      first_of(result_misuse<wrong_map, Partial, Map, Values...>(),
               result_misuse<Misuse::combine, Partial, Combine, const Partial&, const Partial&>());
  if constexpr (!std::is_convertible_v<Total, Result> || !std::is_convertible_v<Result, Partial>) {
    return Misuse::out_type;
  } else if constexpr (misuse != Misuse::none) {
    return misuse == Misuse::out_type ? Misuse::combine : misuse;
  } else {
    using Combined = std::invoke_result_t<const Combine&, const Partial&, const Partial&>;
    const bool cuts = std::is_floating_point_v<std::decay_t<Combined>> &&
                      (std::is_integral_v<Partial> || std::is_integral_v<Result>);
    return cuts ? Misuse::integer_total : Misuse::none;
  }
}

/// `Partner` is the second view of a zip.
template <class Op, class Out, class Array, class... Partner>
constexpr Misuse reduction_misuse() {
  constexpr Misuse operands = first_of(Operand<Array>::misuse, out_misuse<Out>);
  if constexpr (operands != Misuse::none || !can_judge) {
    return operands;
  } else if constexpr (!std::is_invocable_v<IdentityOf<Op>>) {
    return Misuse::not_a_reduction;
  } else {
    return parts_misuse<PointeeOf<Out>, Op, ValueOf<Array>, ValueOf<Partner>...>();
  }
}

template <class Source, class Op, class Out>
inline constexpr Misuse reduce_rows_misuse = reduction_misuse<Op, Out, Source>();
template <class A, class B, class Op, class Out>
inline constexpr Misuse reduce_rows_misuse<Zip<A, B>, Op, Out> = reduction_misuse<Op, Out, A, B>();

template <class Array, class Op>
constexpr Misuse for_each_misuse() {
  using T = ElementOf<Array>;
  if constexpr (Operand<Array>::misuse != Misuse::none || !can_judge) {
    return Operand<Array>::misuse;
  } else {
    return call_misuse<std::is_const_v<T> ? Misuse::read_only_call : Misuse::element_call, Op,
                       T&>();
  }
}

template <class Array, class Op, class Out>
constexpr Misuse for_rows_misuse() {
  constexpr Misuse operands = first_of(Operand<Array>::misuse, out_misuse<Out>);
  if constexpr (operands != Misuse::none || !can_judge) {
    return operands;
  } else {
    using Result = PointeeOf<Out>;
    using Row = decltype(row_of(some<ViewOf<Array>>(), RowId{}, 0));
    if constexpr (runs_on_gpu && takes_windows<Op> && ViewOf<Array>::Mapping::contiguous_rows) {
      if (!std::is_invocable_v<IdentityOf<Op>> ||
          !std::is_invocable_v<CombineOf<Op>, Result, Result>) {
        return Misuse::windows;
      }
    }
    return result_misuse<Misuse::row_call, Result, Op, Row>();
  }
}

template <class Array, class Positions, class Op>
constexpr Misuse for_indices_misuse() {
  constexpr int rank = position_rank<std::decay_t<Positions>>;
  if constexpr (Operand<Array>::misuse != Misuse::none) {
    return Operand<Array>::misuse;
  } else if constexpr (rank != ViewOf<Array>::rank) {
    return rank == 0 ? Misuse::positions : Misuse::position_rank;
  } else if constexpr (can_judge) {
    return call_misuse<Misuse::index_call, Op, const Index&, ValueOf<Array>>();
  } else {
    return Misuse::none;
  }
}

template <class In, class Out, class Op>
constexpr Misuse for_neighbours_misuse() {
  if constexpr (constexpr Misuse operands = first_of(Operand<In>::misuse, target_misuse<Out>);
                operands != Misuse::none) {
    return operands;
  } else if constexpr (ViewOf<In>::rank != ViewOf<Out>::rank ||
                       !std::is_same_v<typename ViewOf<In>::Mapping,
                                       typename ViewOf<Out>::Mapping>) {
    return Misuse::neighbour_arrays;
  } else if constexpr (can_judge) {
    using Around = Neighbourhood<std::remove_const_t<ElementOf<In>>, ViewOf<In>::rank>;
    return result_misuse<Misuse::neighbour_call, ElementOf<Out>, Op, const Around&>();
  } else {
    return Misuse::none;
  }
}

}  // namespace LB_CHECKS
}  // namespace layoutbench::detail

namespace layoutbench {

// Host data in a zip. The result is no array either, so a pattern that takes it says nothing new.

template <class Item, class Second>
detail::Absent zip(const std::vector<Item>&, const Second&) {
  detail::report<detail::Misuse::not_an_array>();
  return {};
}
template <class First, class Item, class = detail::ViewOf<First>>
detail::Absent zip(const First&, const std::vector<Item>&) {
  detail::report<detail::Misuse::not_an_array>();
  return {};
}

}  // namespace layoutbench

#undef LB_CHECKS
