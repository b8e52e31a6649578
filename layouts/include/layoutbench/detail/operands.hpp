#pragma once

#include <layoutbench/detail/sources.hpp>

// What the patterns' functors are given, and what they may offer.
namespace layoutbench {
namespace detail {

/// A row as the functor of for_rows sees it.
template <class ViewType>
struct RowOf {
  const ViewType* view;
  RowId id;
  Index count;
  LB_HOST_DEVICE Index size() const { return count; }
  LB_HOST_DEVICE const auto& operator[](Index column) const { return *view->address(id, column); }
};

/// The same, where its elements are neighbours.
template <class T, class Count = Index>
struct RowSpan {
  const T* first;
  Count count;
  LB_HOST_DEVICE Count size() const { return count; }
  LB_HOST_DEVICE const T& operator[](Count column) const { return first[column]; }
};

template <class ViewType>
LB_HOST_DEVICE auto row_of(const ViewType& view, RowId id, Index size) {
  if constexpr (ViewType::Mapping::contiguous_rows) {
    return RowSpan<typename ViewType::Element>{view.address(id, 0), size};
  } else {
    return RowOf<ViewType>{&view, id, size};
  }
}

template <class Op, class = void>
inline constexpr bool can_stop_early = false;
template <class Op>
inline constexpr bool can_stop_early<Op, std::void_t<decltype(&Op::is_final)>> = true;

/// Whether a row functor can be given overlapping windows of a row: see patterns/for_rows.hpp.
template <class Op, class = void>
inline constexpr bool takes_windows = false;
template <class Op>
inline constexpr bool takes_windows<Op, std::void_t<decltype(&Op::overlap)>> = true;

/// A long sum adds this many terms at a time, and then those sums. Added one by one, small terms
/// are lost: a float stalls at 2^24.
inline constexpr unsigned block_terms = 256;

/// One thread's scan of a part of a row, after the total of the earlier parts, if there are any.
/// Returns the part's own total.
template <class Total, class Source, class Out, class Op>
LB_HOST_DEVICE Total scan_part(const Source& source, const Out& out, RowId id, Index first,
                               Index end, const Op& op, bool exclusive, const Total* before) {
  Total total = op.identity();
  for (Index column = first; column < end; ++column) {
    const Total next = op.combine(total, cursor_at(source, id, column).map(op));
    Total result = exclusive ? total : next;
    if (before != nullptr) result = op.combine(*before, result);
    out(id, column) = static_cast<typename Out::Element>(result);
    total = next;
  }
  return total;
}

}  // namespace detail

/// Whether an element's result in scan_rows counts the element itself.
enum class Scan { inclusive, exclusive };

/// An element's place, for for_indices: (row, column) or (plane, row, column).
template <int Rank>
struct alignas(Rank == 2 ? 8 : 4) Position {
  std::uint32_t index[Rank];
  LB_HOST_DEVICE RowId row_id() const { return {Rank == 2 ? 0 : index[0], index[Rank - 2]}; }
  LB_HOST_DEVICE Index column() const { return index[Rank - 1]; }
};

/// An element and its neighbours before and after it on each axis, the innermost axis first.
/// Outside the array they are `T{}`.
template <class T, int Rank>
struct Neighbourhood {
  T centre;
  T before[Rank];
  T after[Rank];
};

namespace detail {

/// Reads a Neighbourhood of a rectangular array the plain way.
template <class ViewType>
LB_HOST_DEVICE auto neighbourhood_at(const ViewType& view, RowId id, Index column) {
  const Extents& extents = view.extents;
  Neighbourhood<std::remove_const_t<typename ViewType::Element>, ViewType::rank> around{};
  around.centre = view(id, column);
  if (column > 0) around.before[0] = view(id, column - 1);
  if (column + 1 < extents.rows.max_size) around.after[0] = view(id, column + 1);
  if (id.row > 0) around.before[1] = view(RowId{id.plane, id.row - 1}, column);
  if (id.row + 1 < extents.planes.max_size)
    around.after[1] = view(RowId{id.plane, id.row + 1}, column);
  if constexpr (ViewType::rank == 3) {
    if (id.plane > 0) around.before[2] = view(RowId{id.plane - 1, id.row}, column);
    if (id.plane + 1 < view.planes()) around.after[2] = view(RowId{id.plane + 1, id.row}, column);
  }
  return around;
}

/// The functor of `fill`.
template <class T>
struct Assign {
  T value;
  LB_HOST_DEVICE void operator()(T& element) const { element = value; }
};

}  // namespace detail
}  // namespace layoutbench
