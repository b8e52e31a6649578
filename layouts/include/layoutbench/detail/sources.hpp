#pragma once

#include <layoutbench/views/view.hpp>

#include <type_traits>

// What a pattern works on: a view, a zip of two, or either with each element's place.
namespace layoutbench {

/// Two arrays of one shape and layout, which a pattern takes together: see zip().
template <class FirstView, class SecondView>
struct Zip {
  FirstView first;
  SecondView second;
  const Zip& view() const { return *this; }
};

/// A view or a zip whose elements come with their Place: see indexed().
template <class Source>
struct Indexed {
  Source source;
  const Indexed& view() const { return *this; }
};

/// Where an element is. At rank 2 the plane is 0.
struct Place {
  Index plane;
  Index row;
  Index column;
  /// The row's number through all planes, which is where reduce_rows puts its result.
  Index leaf;
};

namespace detail {

/// Stands for a second array or a place that a source does not have.
struct Absent {};

/// A source's elements from one on, along a contiguous row.
template <class T, class U = Absent, class At = Absent>
struct Cursor {
  static constexpr bool zipped = !std::is_same_v<U, Absent>;
  static constexpr bool indexed = !std::is_same_v<At, Absent>;
  /// The functor sees one element and nothing else.
  static constexpr bool plain = !zipped && !indexed;
  using First = T;
  using Second = U;
  static constexpr Index element_bytes = sizeof(T) + (zipped ? sizeof(U) : 0);

  const T* first;
  const U* second = nullptr;
  At at{};

  /// In a row whose elements are `step` apart.
  LB_HOST_DEVICE Cursor ahead(Index count, Index step) const {
    Cursor later{first + count * step, zipped ? second + count * step : second, at};
    if constexpr (indexed) later.at.column += count;
    return later;
  }
  LB_HOST_DEVICE Cursor operator+(Index count) const { return ahead(count, 1); }

  /// Calls `call` with a functor's arguments, given these for the elements.
  template <class Call, class A, class B>
  LB_HOST_DEVICE auto spread(const Call& call, A& a, [[maybe_unused]] B* b) const {
    if constexpr (zipped && indexed) {
      return call(a, *b, at);
    } else if constexpr (zipped) {
      return call(a, *b);
    } else if constexpr (indexed) {
      return call(a, at);
    } else {
      return call(a);
    }
  }

  template <class Op>
  LB_HOST_DEVICE auto map(const Op& op) const {
    return spread([&](const auto&... arguments) { return op.map(arguments...); }, *first, second);
  }
};

/// std::declval, which clang does not allow in device code.
template <class T>
LB_HOST_DEVICE const T& some();

// Every source answers the same questions, so each schedule is written once for all.

template <class T, int Rank, class Mapping>
LB_HOST_DEVICE const View<T, Rank, Mapping>& lead_of(const View<T, Rank, Mapping>& view) {
  return view;  // NOLINT(bugprone-return-const-ref-from-parameter)
}
template <class A, class B>
LB_HOST_DEVICE const A& lead_of(const Zip<A, B>& both) {
  return both.first;
}
template <class Source>
LB_HOST_DEVICE const auto& lead_of(const Indexed<Source>& indexed) {
  return lead_of(indexed.source);
}

template <class Source>
using Lead = std::decay_t<decltype(lead_of(some<Source>()))>;

/// The element types, const where the array may only be read.
template <class Source>
using FirstOf = typename Lead<Source>::Element;
template <class Source>
struct SecondElement {
  using Type = const Absent;
};
template <class A, class B>
struct SecondElement<Zip<A, B>> {
  using Type = typename B::Element;
};
template <class Source>
struct SecondElement<Indexed<Source>> : SecondElement<Source> {};
template <class Source>
using SecondOf = typename SecondElement<Source>::Type;

/// `Trait<void, Op, ...>` of the types that a functor is given for a source.
template <template <class...> class Trait, class Op, class Source, class... At>
struct OfArguments : Trait<void, Op, FirstOf<Source>, At...> {};
template <template <class...> class Trait, class Op, class A, class B, class... At>
struct OfArguments<Trait, Op, Zip<A, B>, At...> : Trait<void, Op, FirstOf<A>, FirstOf<B>, At...> {};
template <template <class...> class Trait, class Op, class Source>
struct OfArguments<Trait, Op, Indexed<Source>> : OfArguments<Trait, Op, Source, Place> {};

template <class T, int Rank, class Mapping>
LB_HOST_DEVICE Cursor<std::remove_const_t<T>> cursor_at(const View<T, Rank, Mapping>& view,
                                                        RowId id, Index column) {
  return {view.address(id, column)};
}
template <class A, class B>
LB_HOST_DEVICE
    Cursor<std::remove_const_t<typename A::Element>, std::remove_const_t<typename B::Element>>
    cursor_at(const Zip<A, B>& both, RowId id, Index column) {
  return {both.first.address(id, column), both.second.address(id, column)};
}
template <class Source>
LB_HOST_DEVICE
    Cursor<std::remove_const_t<FirstOf<Source>>, std::remove_const_t<SecondOf<Source>>, Place>
    cursor_at(const Indexed<Source>& indexed, RowId id, Index column) {
  const auto elements = cursor_at(indexed.source, id, column);
  const Index leaf = lead_of(indexed).extents.template leaf_of<Lead<Source>::rank>(id);
  return {elements.first, elements.second, {id.plane, id.row, column, leaf}};
}

template <class Source>
using CursorOf = decltype(cursor_at(some<Source>(), RowId{}, 0));

/// The start of the arrays' solid blocks. `first` is null unless every array has one.
template <class T, int Rank, class Mapping>
Cursor<std::remove_const_t<T>> solid_cursor(const View<T, Rank, Mapping>& view) {
  return {view.solid_block()};
}
template <class A, class B>
CursorOf<Zip<A, B>> solid_cursor(const Zip<A, B>& both) {
  const auto* second = both.second.solid_block();
  return {second != nullptr ? both.first.solid_block() : nullptr, second};
}
/// Places need the rows, so a solid block is of no use.
template <class Source>
CursorOf<Indexed<Source>> solid_cursor(const Indexed<Source>&) {
  return {nullptr};
}

template <class Source>
inline constexpr bool is_always_solid =
    Lead<Source>::Mapping::always_solid && !CursorOf<Source>::indexed;

/// Gives a functor of for_each its elements where they lie.
template <class Source, class Op>
LB_HOST_DEVICE void apply_at(const Source& source, RowId id, Index column, const Op& op) {
  const auto cursor = cursor_at(source, id, column);
  cursor.spread([&](auto&... arguments) { op(arguments...); },
                *const_cast<FirstOf<Source>*>(cursor.first),
                const_cast<SecondOf<Source>*>(cursor.second));
}

}  // namespace detail
}  // namespace layoutbench
