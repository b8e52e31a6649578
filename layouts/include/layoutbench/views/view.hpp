#pragma once

#include <layoutbench/views/row.hpp>

#include <cstdio>
#include <cstdlib>
#include <type_traits>

namespace layoutbench {

/// A mapping says where elements are, in bytes. It is a small value that derives from this, adds
///
///     template <int Rank>
///     LB_HOST_DEVICE std::byte* address(const Extents&, RowId, Index column,
///                                       Index element_bytes) const;
///
/// and overrides the promises that it can make. The schedules rely on nothing else.
struct MappingBase {
  /// A row's elements are neighbours. Otherwise neighbouring rows are taken to be interleaved.
  static constexpr bool contiguous_rows = false;
  /// solid_block() is never null for an array with elements.
  static constexpr bool always_solid = false;
  /// The block that the elements fill with no gaps, or null. With contiguous rows, in row order.
  std::byte* solid_block(const Extents&, Index /*element_bytes*/) const { return nullptr; }
  /// address() reads no memory, so the host may call it. Each step of a row or of a column is as
  /// long as any other, and the rows of equal planes run on from one plane into the next.
  static constexpr bool strided = false;
  /// Not 0: rows are interleaved in slices of this many, a multiple of 32. A row's next element is
  /// this many further on, and each slice is padded to its longest row with bytes that mean
  /// nothing.
  static constexpr Index padded_slice_rows = 0;
  /// At rank 2, the row that lies `line`-th in memory. Interleaved rows coalesce only if
  /// neighbouring threads take neighbouring lines. Lines past the last row, in its slice, give
  /// their own number.
  LB_HOST_DEVICE Index stored_row(Index line) const { return line; }
  /// A row's size, for a thread that also asks for its address.
  LB_HOST_DEVICE Index row_size(const Extents& extents, Index leaf) const {
    return extents.rows.size(leaf);
  }
};

namespace detail {

LB_HOST_DEVICE inline void stop_out_of_range(RowId id, Index column) {
  printf("layoutbench: index out of range: plane %llu, row %llu, column %llu\n",
         static_cast<unsigned long long>(id.plane), static_cast<unsigned long long>(id.row),
         static_cast<unsigned long long>(column));
#ifdef __CUDA_ARCH__
  __trap();
#else
  std::fflush(stdout);
  std::abort();
#endif
}

}  // namespace detail

/// A nested array as a kernel sees it: a small value that owns nothing. Pass it by value. It is
/// valid until its array is resized or destroyed, wherever that array's memory can be reached.
template <class T, int Rank, class MappingType>
struct View {
  static_assert(Rank == 2 || Rank == 3, "a view has rank 2 or 3");
  using Element = T;
  using Mapping = MappingType;
  static constexpr int rank = Rank;

  Extents extents;
  Mapping mapping;

  LB_HOST_DEVICE Index planes() const { return extents.planes.count; }
  /// At rank 3, the rows of all planes.
  LB_HOST_DEVICE Index rows() const { return extents.rows.count; }
  /// The row for thread `i` of a kernel with a thread per row: `i`, unless the layout sorts rows.
  LB_HOST_DEVICE Index stored_row(Index i) const { return mapping.stored_row(i); }
  /// The elements of a row (rank 2), or the rows of a plane (rank 3).
  template <class Result = detail::RowSize>
  LB_HOST_DEVICE Result size(Index outer) const {
    const LevelView& level = Rank == 2 ? extents.rows : extents.planes;
    return Size{level.size(outer), level.size_as_int(outer)};
  }
  template <class Result = detail::RowSize>
  LB_HOST_DEVICE Result size(Index plane, Index row) const {
    static_assert(Rank == 3, "a rank-2 view takes size(row)");
    return size<Result>(RowId{plane, row});
  }
  template <class Result = detail::RowSize>
  LB_HOST_DEVICE Result size(RowId id) const {
    const Index leaf = extents.template leaf_of<Rank>(id);
    return Size{extents.rows.size(leaf), extents.rows.size_as_int(leaf)};
  }

  /// A Row (rank 2) or a Plane (rank 3), so that `view[r][c]` and `view[p][r][c]` work.
  LB_HOST_DEVICE auto operator[](Index outer) const {
    if constexpr (Rank == 2) {
      return (*this)[RowId{0, outer}];
    } else {
      return Plane<View>{*this, outer};
    }
  }
  LB_HOST_DEVICE Row<View> operator[](RowId id) const {
#if LAYOUTBENCH_CHECK_BOUNDS
    if (!has_row(id)) detail::stop_out_of_range(id, 0);
#endif
    return {*this, id};
  }

  LB_HOST_DEVICE T& operator()(Index row, Index column) const {
    static_assert(Rank == 2, "a rank-3 view takes (plane, row, column)");
    return (*this)(RowId{0, row}, column);
  }
  LB_HOST_DEVICE T& operator()(Index plane, Index row, Index column) const {
    static_assert(Rank == 3, "a rank-2 view takes (row, column)");
    return (*this)(RowId{plane, row}, column);
  }
  LB_HOST_DEVICE T& operator()(RowId id, Index column) const {
#if LAYOUTBENCH_CHECK_BOUNDS
    if (!has_row(id) || column >= size(id)) detail::stop_out_of_range(id, column);
#endif
    return *address(id, column);
  }

  /// A row's first element, where rows are contiguous.
  LB_HOST_DEVICE T* row(Index row) const {
    static_assert(Rank == 2, "a rank-3 view takes row(plane, row)");
    return this->row(RowId{0, row});
  }
  LB_HOST_DEVICE T* row(Index plane, Index row) const {
    static_assert(Rank == 3, "a rank-2 view takes row(row)");
    return this->row(RowId{plane, row});
  }
  LB_HOST_DEVICE T* row(RowId id) const {
    static_assert(Mapping::contiguous_rows,
                  "this layout's rows are not contiguous: use view(r, c)");
#if LAYOUTBENCH_CHECK_BOUNDS
    if (!has_row(id)) detail::stop_out_of_range(id, 0);
#endif
    return address(id, 0);
  }

  /// Never checked.
  LB_HOST_DEVICE T* address(RowId id, Index column) const {
    return reinterpret_cast<T*>(mapping.template address<Rank>(extents, id, column, sizeof(T)));
  }

  /// See MappingBase::solid_block.
  T* solid_block() const { return reinterpret_cast<T*>(mapping.solid_block(extents, sizeof(T))); }

  LB_HOST_DEVICE View<const T, Rank, Mapping> as_const() const { return {extents, mapping}; }
  /// So that the patterns take an array and its view alike.
  LB_HOST_DEVICE const View& view() const { return *this; }

 private:
  LB_HOST_DEVICE bool has_row(RowId id) const {
    return id.plane < planes() && id.row < extents.planes.size(id.plane);
  }
};

}  // namespace layoutbench
