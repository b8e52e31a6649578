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
  /// So that it can stand for RowCursors.
  LB_HOST_DEVICE Cursor operator()(Index i) const { return ahead(i, 1); }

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

/// A zip's second array. Other sources have an empty one, which passes every check.
template <class Source>
LB_HOST_DEVICE View<const Absent, 2, MappingBase> second_of(const Source&) {
  return {};
}
template <class A, class B>
LB_HOST_DEVICE const B& second_of(const Zip<A, B>& both) {
  return both.second;
}
template <class A, class B>
LB_HOST_DEVICE const B& second_of(const Indexed<Zip<A, B>>& indexed) {
  return indexed.source.second;
}

template <class Source>
using Lead = std::decay_t<decltype(lead_of(some<Source>()))>;

/// The element types, const where the array may only be read.
template <class Source>
using FirstOf = typename Lead<Source>::Element;
template <class Source>
using SecondOf = typename std::decay_t<decltype(second_of(some<Source>()))>::Element;
template <class Source>
inline constexpr bool is_indexed = false;
template <class Source>
inline constexpr bool is_indexed<Indexed<Source>> = true;

/// `Trait<void, Op, ...>` of the types that a functor is given for a source.
template <template <class...> class Trait, class Op, class Source, class... At>
struct OfArguments : Trait<void, Op, FirstOf<Source>, At...> {};
template <template <class...> class Trait, class Op, class A, class B, class... At>
struct OfArguments<Trait, Op, Zip<A, B>, At...> : Trait<void, Op, FirstOf<A>, FirstOf<B>, At...> {};
template <template <class...> class Trait, class Op, class Source>
struct OfArguments<Trait, Op, Indexed<Source>> : OfArguments<Trait, Op, Source, Place> {};

template <class Source>
using CursorOf = Cursor<std::remove_const_t<FirstOf<Source>>, std::remove_const_t<SecondOf<Source>>,
                        std::conditional_t<is_indexed<Source>, Place, Absent>>;

template <class Source>
LB_HOST_DEVICE CursorOf<Source> cursor_at(const Source& source, RowId id, Index column) {
  const auto& lead = lead_of(source);
  CursorOf<Source> cursor{lead.address(id, column)};
  if constexpr (CursorOf<Source>::zipped) cursor.second = second_of(source).address(id, column);
  if constexpr (is_indexed<Source>)
    cursor.at = {id.plane, id.row, column, lead.extents.template leaf_of<Lead<Source>::rank>(id)};
  return cursor;
}

/// The start of the arrays' solid blocks. `first` is null unless every array has one, and for
/// places, which need the rows.
template <class Source>
CursorOf<Source> solid_cursor(const Source& source) {
  const auto* second = second_of(source).solid_block();
  if (is_indexed<Source> || (CursorOf<Source>::zipped && second == nullptr)) return {nullptr};
  return {lead_of(source).solid_block(), second};
}

template <class Source>
inline constexpr bool is_always_solid = Lead<Source>::Mapping::always_solid && !is_indexed<Source>;

/// A cursor's element as a functor of for_each may have it: const if the array's `Element` is.
template <class Element, class T>
LB_HOST_DEVICE auto* as_writable_as(const T* place) {
  return const_cast<std::conditional_t<std::is_const_v<Element>, const T, T>*>(place);
}

/// Gives such a functor the elements at a cursor.
template <class Source, class CursorType, class Op>
LB_HOST_DEVICE void apply_at(const CursorType& cursor, const Op& op) {
  cursor.spread([&](auto&... arguments) { op(arguments...); },
                *as_writable_as<FirstOf<Source>>(cursor.first),
                as_writable_as<SecondOf<Source>>(cursor.second));
}

}  // namespace detail
}  // namespace layoutbench
