#pragma once

#include <layoutbench/detail/operands.hpp>
#include <layoutbench/detail/threads.hpp>

// What the patterns' loops on CPU threads share. They return when the work is done.
namespace layoutbench::cpu {

/// Calls `body` on runs of rows of one plane. `textbook` gives each thread an equal number of rows;
/// `tuned` hands out small shares of equal work, counting rows and elements.
void share_rows(const Extents& extents, Variant variant,
                detail::FunctionRef<void(Index plane, Index first_leaf, Index last_leaf)> body);

/// Elements that are worth a thread's time.
inline constexpr Index grain = Index{1} << 16;

template <class Body>
void each_row(const Extents& extents, Variant variant, const Body& body) {
  share_rows(extents, variant, [&](Index plane, Index first_leaf, Index last_leaf) {
    const Index plane_begin = extents.planes.begin(plane);
    for (Index leaf = first_leaf; leaf < last_leaf; ++leaf) {
      body(RowId{plane, leaf - plane_begin}, leaf, extents.rows.size(leaf));
    }
  });
}

/// The functor comes by value, so the compiler knows that stores cannot change it.
template <class T, class Op>
void each_in_span(T* first, Index count, Op op) {
  for (Index i = 0; i < count; ++i) op(first[i]);
}

/// Combines `fold(from, to)` over the blocks of [first, end) in pairs, so that rounding errors grow
/// only with the logarithm of their number.
template <class Fold, class Combine>
auto fold_in_blocks(Index first, Index end, const Fold& fold, const Combine& combine)
    -> decltype(fold(first, end)) {
  if (end - first <= detail::block_terms) return fold(first, end);
  const Index middle = first + (end - first) / 2;
  return combine(fold_in_blocks(first, middle, fold, combine),
                 fold_in_blocks(middle, end, fold, combine));
}

/// The total of the `size` terms at the cursors `at(i)`. `textbook` adds them from first to last.
template <class Total, class Op, class Cursors>
Total fold(Variant variant, Index size, const Op& op, const Cursors& at) {
  const auto part = [&](Index first, Index end) {
    Total total = op.identity();
    for (Index i = first; i < end; ++i) total = op.combine(total, at(i).map(op));
    return total;
  };
  const auto combine = [&](const Total& a, const Total& b) { return op.combine(a, b); };
  return variant == Variant::tuned ? fold_in_blocks(0, size, part, combine) : part(0, size);
}

/// A scan adds this many terms at a time, and then those sums: about as many of each.
inline Index scan_part_size(Index row_size) {
  Index size = detail::block_terms;
  while (size * size < row_size) size *= 2;
  return size;
}

}  // namespace layoutbench::cpu
