#pragma once

#include <layoutbench/patterns.hpp>

#include "core/cells.hpp"

// The patterns that only read, on a texture. Schedules finds each run_own_kernel by its arguments.
// There is one kernel for each variant, and no trial.
namespace layoutbench {
namespace bench::texture {

template <class Source>
concept Textures = std::is_same_v<typename detail::Lead<Source>::Mapping, TextureMapping>;

template <class T, int Rank, class Op>
__device__ auto mapped(const TextureView<T, Rank>& view, RowId id, Index column, const Op& op) {
  return op.map(view(id, column));
}
template <class A, class B, class Op>
__device__ auto mapped(const Zip<A, B>& both, RowId id, Index column, const Op& op) {
  return op.map(both.first(id, column), both.second(id, column));
}

/// As a texture's extents are small, so are its rows' numbers.
template <class ViewType>
__device__ RowId id_of(const ViewType& view, Index leaf) {
  if (ViewType::rank == 2) return {0, leaf};
  const auto height = static_cast<unsigned>(view.extents.planes.max_size);
  return {static_cast<unsigned>(leaf) / height, static_cast<unsigned>(leaf) % height};
}

/// For detail::reduce_lines. A warp reads a patch of four rows.
template <class Source>
struct Rows {
  static constexpr unsigned lanes = 8;
  Source source;

  __device__ Index nth(Index i) const { return i; }
  __device__ Index size(Index) const { return detail::lead_of(source).extents.rows.max_size; }
  template <class Op>
  __device__ auto reader(Index leaf, const Op& op) const {
    const RowId id = id_of(detail::lead_of(source), leaf);
    return [&, id](Index column) { return mapped(source, id, column, op); };
  }
};

/// The columns of each run of `row_count` rows.
template <class ViewType>
struct Columns {
  static constexpr unsigned lanes = 1;
  ViewType view;
  Index row_count;

  __device__ Index nth(Index i) const { return i; }
  __device__ Index size(Index) const { return row_count; }
  template <class Op>
  __device__ auto reader(Index line, const Op& op) const {
    const Index leaf = line / view.extents.rows.max_size * row_count;
    const Index column = line % view.extents.rows.max_size;
    return [&, leaf, column](Index i) { return mapped(view, id_of(view, leaf + i), column, op); };
  }
};

template <class Lines, class Op, class Result>
__global__ void line_per_thread(Lines lines, Index line_count, Op op, Result* out) {
  const Index line = detail::global_thread();
  if (line >= line_count) return;
  const auto read = lines.reader(line, op);
  Result total = op.identity();
  for (Index i = 0; i < lines.size(line); ++i) total = op.combine(total, read(i));
  out[line] = total;
}

template <class Lines, class Op, class Result>
void reduce(const Stream& stream, Variant variant, const Lines& lines, Index line_count, Index size,
            const Op& op, Result* out) {
  if (line_count == 0) return;
  if (variant == Variant::tuned)
    return detail::reduce_lines("reduce_lines", lines, line_count, size, op, out, stream);
  detail::launch("line_per_thread", line_per_thread<Lines, Op, Result>,
                 detail::blocks_for(line_count), stream, lines, line_count, op, out);
}

template <class ViewType>
struct Row {
  const ViewType& view;
  RowId id;
  __device__ Index size() const { return view.extents.rows.max_size; }
  __device__ auto operator[](Index column) const { return view(id, column); }
};

template <class ViewType, class Op, class Result>
__global__ void row_per_thread(ViewType view, Op op, Result* out) {
  const Index leaf = detail::global_thread();
  if (leaf < view.rows()) out[leaf] = op(Row<ViewType>{view, id_of(view, leaf)});
}

template <class Op>
struct Visit {
  Op op;
  template <class T>
  __device__ void operator()(RowId, Index, const T& value) const {
    op(value);
  }
};

template <class ViewType, class Op>
struct FromNeighbours {
  ViewType in;
  Op op;
  __device__ typename ViewType::Value operator()(RowId id, Index column) const {
    return op(detail::neighbourhood_at(in, id, column));
  }
};

}  // namespace bench::texture

template <class T, int Rank, class Op>
void run_own_kernel(detail::ForEach, const Stream& stream, Variant variant,
                    const TextureView<const T, Rank>& view, const Op& op) {
  bench::for_cells(view, variant, stream, view, bench::texture::Visit<Op>{op});
}

template <bench::texture::Textures Source, class Op, class Result>
void run_own_kernel(detail::ReduceRows, const Stream& stream, Variant variant, const Source& source,
                    const Op& op, Result* out) {
  const LevelView& rows = detail::lead_of(source).extents.rows;
  reduce(stream, variant, bench::texture::Rows<Source>{source}, rows.count, rows.max_size, op, out);
}

template <class T, int Rank, class Op, class Result>
void run_own_kernel(detail::ReduceColumns, const Stream& stream, Variant variant,
                    const TextureView<T, Rank>& view, const Op& op, Result* out) {
  reduce(stream, variant, bench::texture::Columns<TextureView<T, Rank>>{view, view.rows()},
         view.extents.rows.max_size, view.rows(), op, out);
}

template <class T, class Op, class Result>
void run_own_kernel(detail::ReducePlanes, const Stream& stream, Variant variant,
                    const TextureView<T, 3>& view, const Op& op, Result* out) {
  const Index height = view.extents.planes.max_size;
  reduce(stream, variant, bench::texture::Columns<TextureView<T, 3>>{view, height},
         detail::ReducePlanes::result_count(view.extents), height, op, out);
}

template <class T, int Rank, class Op, class Result>
void run_own_kernel(detail::ForRows, const Stream& stream, Variant,
                    const TextureView<T, Rank>& view, const Op& op, Result* out) {
  detail::launch("row_per_thread", bench::texture::row_per_thread<TextureView<T, Rank>, Op, Result>,
                 detail::blocks_for(view.rows()), stream, view, op, out);
}

template <class T, int Rank, class Op>
void run_own_kernel(detail::ForIndices, const Stream& stream, Variant,
                    const TextureView<T, Rank>& view, const Op& op, const Position<Rank>* positions,
                    Index count) {
  detail::launch("index_per_thread", detail::index_per_thread<TextureView<T, Rank>, Op>,
                 detail::blocks_for(count), stream, view, op, positions, count);
}

template <class T, int Rank, class Op>
void run_own_kernel(detail::ForNeighbours, const Stream& stream, Variant variant,
                    const TextureView<T, Rank>& in, const Op& op, const TextureView<T, Rank>& out) {
  using ViewType = TextureView<T, Rank>;
  detail::ForNeighbours::check(stream, in, op, out);
  bench::for_cells(out, variant, stream, bench::texture::FromNeighbours<ViewType, Op>{in, op},
                   bench::StoreIn<ViewType>{out});
}

}  // namespace layoutbench
