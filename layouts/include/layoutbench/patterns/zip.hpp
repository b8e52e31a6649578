#pragma once

#include <layoutbench/detail/checks.hpp>
#include <layoutbench/error.hpp>

// Gives a pattern's functor more than one element: another array's, or the element's place.
namespace layoutbench {

/// Two arrays of one shape and layout. The functor takes an element of each. `like` makes such a
/// partner.
template <class First, class Second>
auto zip(const First& first, const Second& second, Where where = Where::here()) {
  using A = std::decay_t<decltype(first.view())>;
  using B = std::decay_t<decltype(second.view())>;
  static_assert(std::is_same_v<typename A::Mapping, typename B::Mapping> && A::rank == B::rank,
                "zip takes two arrays of the same layout and rank");
  return detail::called_from(where, [&] {
    const Zip<A, B> both{first.view(), second.view()};
    detail::require_same_shape(both.first.extents, both.second.extents, "zip");
    return both;
  });
}

/// An array, view or zip whose functor also takes a Place, after the elements.
template <class Array>
auto indexed(const Array& array) {
  return Indexed<std::decay_t<decltype(array.view())>>{array.view()};
}

}  // namespace layoutbench
