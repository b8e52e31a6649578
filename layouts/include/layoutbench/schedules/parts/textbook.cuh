#pragma once

#include <layoutbench/detail/facts.hpp>
#include <layoutbench/detail/totals.hpp>
#include <layoutbench/schedules/parts/own_work.cuh>

#include <tuple>

// The patterns as a tutorial writes them: a thread per element where the array is rectangular, and
// a thread per row where it is not. They are the benchmark's baseline.
namespace layoutbench::detail {

/// The total of the `size` terms at the cursors `at(i)`, from first to last.
template <bool InBlocks, class Result, class Op, class Cursors>
__device__ Result fold(Index size, const Op& op, const Cursors& at) {
  const auto part = [&](Index first, Index end) {
    Result total = op.identity();
    for (Index i = first; i < end; ++i) total = op.combine(total, at(i).map(op));
    return total;
  };
  if constexpr (!InBlocks) return part(0, size);
  Result total = op.identity();
  for (Index first = 0; first < size; first += block_terms)
    total = op.combine(total, part(first, smaller(first + block_terms, size)));
  return total;
}

template <class Source, class Op>
__global__ void element_per_thread(Source source, Op op) {
  own_element(lead_of(source),
              [&](RowId id, Index column) { apply_at<Source>(cursor_at(source, id, column), op); });
}

template <class Source, class Op>
__global__ void row_per_thread(Source source, Op op) {
  own_rows(lead_of(source), [&](RowId id, Index, Index size) {
    for (Index column = 0; column < size; ++column)
      apply_at<Source>(cursor_at(source, id, column), op);
  });
}

template <bool InBlocks, class Source, class Op, class Result>
__global__ void reduce_row_per_thread(Source source, Op op, Result* out) {
  own_rows(lead_of(source), [&](RowId id, Index leaf, Index size) {
    out[leaf] = fold<InBlocks, Result>(size, op, [&](Index i) { return cursor_at(source, id, i); });
  });
}

template <class Source, class Op, class Out>
__global__ void scan_row_per_thread(Source source, Op op, Out out, Scan scan) {
  own_rows(lead_of(source), [&](RowId id, Index, Index size) {
    scan_part<IdentityOf<Op>>(source, out, id, 0, size, op, scan == Scan::exclusive, nullptr);
  });
}

template <class ViewType, class Op, class Update>
__global__ void update_row_per_thread(ViewType view, Op op, Update update) {
  own_rows(view, [&](RowId id, Index, Index size) {
    const auto at = [&](Index column) { return cursor_at(view, id, column); };
    const auto total = fold<false, IdentityOf<Op>>(size, op, at);
    for (Index column = 0; column < size; ++column) update(view(id, column), total);
  });
}

template <class ViewType, class Op, class Result>
__global__ void visit_row_per_thread(ViewType view, Op op, Result* out) {
  own_rows(view, [&](RowId id, Index leaf, Index size) { out[leaf] = op(row_of(view, id, size)); });
}

template <class ViewType, class Op>
__global__ void index_per_thread(ViewType view, Op op, const Position<ViewType::rank>* positions,
                                 Index count) {
  const Index i = global_thread();
  if (i >= count) return;
  const auto position = positions[i];
  op(i, view.as_const()(position.row_id(), position.column()));
}

template <bool InBlocks, class Source, class Op, class Result>
__global__ void column_per_thread(Source source, Op op, Result* out) {
  const Extents& extents = lead_of(source).extents;
  const Index column = global_thread();
  if (column >= extents.rows.max_size) return;
  Result blocks = op.identity();
  Result total = op.identity();
  [[maybe_unused]] unsigned terms = 0;
  for (Index plane = 0; plane < extents.planes.count; ++plane) {
    for (Index row = 0; row < extents.planes.max_size; ++row) {
      total = op.combine(total, cursor_at(source, {plane, row}, column).map(op));
      if (!InBlocks || ++terms % block_terms != 0) continue;
      blocks = op.combine(blocks, total);
      total = op.identity();
    }
  }
  out[column] = InBlocks ? static_cast<Result>(op.combine(blocks, total)) : total;
}

template <bool InBlocks, class Source, class Op, class Result>
__global__ void plane_column_per_thread(Source source, Op op, Result* out) {
  const Extents& extents = lead_of(source).extents;
  const Index plane = global_thread() / extents.rows.max_size;
  if (plane >= extents.planes.count) return;
  const Index column = global_thread() - plane * extents.rows.max_size;
  const auto at = [&](Index row) { return cursor_at(source, {plane, row}, column); };
  out[global_thread()] = fold<InBlocks, Result>(extents.planes.size(plane), op, at);
}

template <class In, class Out, class Op>
__global__ void neighbourhood_per_thread(In in, Op op, Out out) {
  own_element(
      in, [&](RowId id, Index column) { out(id, column) = op(neighbourhood_at(in, id, column)); });
}

/// With `InBlocks`, a reduction adds block_terms at a time, and then those sums.
template <bool InBlocks, Pattern P, class Source, class... Rest>
void start_textbook(const Call<P>& call, const Source& source, const Rest&... rest) {
  const auto run = [&](void (*kernel)(Source, Rest...), Index blocks) {
    launch(call.name, kernel, blocks, call.stream, source, rest...);
  };
  const Extents& extents = lead_of(source).extents;
  [[maybe_unused]] const Index for_rows = blocks_for_rows(lead_of(source));
  [[maybe_unused]] const Index for_elements = blocks_for(extents.element_count);
  if constexpr (P == Pattern::for_each)
    extents.rectangular() ? run(element_per_thread, for_elements) : run(row_per_thread, for_rows);
  if constexpr (P == Pattern::reduce_rows) run(reduce_row_per_thread<InBlocks>, for_rows);
  if constexpr (P == Pattern::scan_rows) run(scan_row_per_thread, for_rows);
  if constexpr (P == Pattern::update_rows) run(update_row_per_thread, for_rows);
  if constexpr (P == Pattern::for_rows) run(visit_row_per_thread, for_rows);
  if constexpr (P == Pattern::for_neighbours) run(neighbourhood_per_thread, for_elements);
  if constexpr (P == Pattern::reduce_columns)
    run(column_per_thread<InBlocks>, blocks_for(extents.rows.max_size));
  if constexpr (P == Pattern::reduce_planes)
    run(plane_column_per_thread<InBlocks>,
        blocks_for(extents.planes.count * extents.rows.max_size));
  if constexpr (P == Pattern::for_indices)
    run(index_per_thread, blocks_for(std::get<2>(std::tie(rest...))));
}

}  // namespace layoutbench::detail
