#pragma once

#include <layoutbench/schedules/reduce_rows.cuh>
#include <layoutbench/views/strided.hpp>

// The tuned schedules of the patterns that need a rectangular array.
namespace layoutbench::detail {

/// A rectangular array in a solid block of rows needs no offsets: arithmetic finds every row.
template <class T, int Rank, class Mapping>
auto without_offsets(const View<T, Rank, Mapping>& view) {
  if constexpr (Mapping::always_solid && Mapping::contiguous_rows) {
    View<T, Rank, StridedMapping> strided{view.extents, {}};
    strided.mapping.values = view.mapping.solid_block(view.extents, sizeof(T));
    strided.mapping.pitch_bytes = view.extents.rows.max_size * sizeof(T);
    return strided;
  } else {
    return view;
  }
}

/// The columns of a column-major array, as the rows of another.
template <class T, int Rank>
View<T, 2, StridedMapping> transposed(const View<T, Rank, ColumnsMapping>& view) {
  View<T, 2, StridedMapping> columns{};
  columns.extents = rectangle_extents(view.extents.rows.max_size, view.rows(), sizeof(T));
  columns.mapping.values = view.mapping.values;
  columns.mapping.pitch_bytes = view.rows() * sizeof(T);
  return columns;
}

/// Neighbouring threads take neighbouring addresses along a line: a row, or for interleaved rows a
/// column. Each marches across lines, so two of an element's neighbours are already in registers.
template <class In, class Out, class Op>
__global__ void __launch_bounds__(block_threads,
                                  resident_blocks(march_blocks, sizeof(typename In::Element)))
    march_neighbours(In in, Out out, Op op) {
  using T = std::remove_const_t<typename In::Element>;
  constexpr unsigned steps = march_steps(sizeof(T), In::rank);
  constexpr int along = In::Mapping::contiguous_rows ? 0 : 1;
  constexpr int across = 1 - along;
  const Index sizes[2] = {in.extents.rows.max_size, in.extents.planes.max_size};
  const Index bands = divide_up(sizes[across], steps);
  const Index group = global_thread() / sizes[along];
  const Index place = global_thread() - group * sizes[along];
  const Index plane = In::rank == 2 ? 0 : group / bands;
  if (group >= bands * in.planes()) return;
  const Index first_line = (group - plane * bands) * steps;

  const auto at = [](const auto& view, Index in_plane, Index line, Index in_line) {
    return in_global_memory(
        view.address({in_plane, along == 0 ? line : in_line}, along == 0 ? in_line : line));
  };
  const auto lines_left =
      static_cast<unsigned>(smaller<Index>(sizes[across] - first_line, steps + 1));

  // From the line before the first to the one after the last. A layout's own look-ups come first.
  const auto has = [&](unsigned slot) { return slot == 0 ? first_line > 0 : slot <= lines_left; };
  const T* centres[steps + 2] = {};
#pragma unroll
  for (unsigned slot = 0; slot < steps + 2; ++slot) {
    if (has(slot)) centres[slot] = at(in, plane, first_line + slot - 1, place);
  }
  T values[steps + 2] = {};
#pragma unroll
  for (unsigned slot = 0; slot < steps + 2; ++slot) {
    if (has(slot)) values[slot] = *centres[slot];
  }
  Neighbourhood<T, In::rank> around[steps] = {};
#pragma unroll
  for (unsigned step = 0; step < steps; ++step) {
    const Index line = first_line + step;
    const auto beside = [&](int side) {
      return along == 0 ? centres[step + 1][side] : *at(in, plane, line, place + side);
    };
    const bool inside = has(step + 1);
    if (inside && place > 0) around[step].before[along] = beside(-1);
    if (inside && place + 1 < sizes[along]) around[step].after[along] = beside(1);
    if constexpr (In::rank == 3) {
      if (inside && plane > 0) around[step].before[2] = *at(in, plane - 1, line, place);
      if (inside && plane + 1 < in.planes())
        around[step].after[2] = *at(in, plane + 1, line, place);
    }
  }
  end_of_loads();
#pragma unroll
  for (unsigned step = 0; step < steps; ++step) {
    around[step].before[across] = values[step];
    around[step].centre = values[step + 1];
    around[step].after[across] = values[step + 2];
    if (has(step + 1)) *at(out, plane, first_line + step, place) = op(around[step]);
  }
}

}  // namespace layoutbench::detail

namespace layoutbench::tuned {

template <class ViewType, class Op, class Result>
void reduce_columns(const ViewType& view, const Op& op, Result* out, const Stream& stream) {
  using namespace detail;
  require_rectangular(view.extents, "reduce_columns");
  if constexpr (std::is_same_v<typename ViewType::Mapping, ColumnsMapping>) {
    tuned::reduce_rows(transposed(view), op, out, stream);
  } else {
    auto plain = without_offsets(view);
    using Lines = ColumnLines<decltype(plain)>;
    constexpr bool interleaved = !ViewType::Mapping::contiguous_rows;
    constexpr bool finds_planes = ViewType::rank == 3 && !is_strided<decltype(plain)>;
    if (((interleaved || finds_planes) && has_short_columns(view.extents)) ||
        (!interleaved && finds_planes && has_many_columns(view.extents))) {
      return textbook::reduce_columns(view, op, out, stream);
    }
    reduce_lines("reduce_columns", Lines{plain}, view.extents.rows.max_size, view.rows(), op, out,
                 stream);
  }
}

template <class In, class Out, class Op>
void for_neighbours(const In& in, const Out& out, const Op& op, const Stream& stream) {
  using namespace detail;
  require_rectangular(in.extents, "for_neighbours");
  constexpr Index element_bytes = sizeof(typename In::Element);
  const Index columns = in.extents.rows.max_size;
  const Index rows = in.extents.planes.max_size;
  const Index along = In::Mapping::contiguous_rows ? columns : rows;
  const Index across = In::Mapping::contiguous_rows ? rows : columns;
  if (is_too_thin_to_march(along, across, element_bytes, In::rank, is_strided<In>,
                           in.solid_block() != nullptr)) {
    return textbook::for_neighbours(in, out, op, stream);
  }
  const Index plane_threads = along * divide_up(across, march_steps(element_bytes, In::rank));
  auto plain_in = without_offsets(in);
  auto plain_out = without_offsets(out);
  launch("for_neighbours", march_neighbours<decltype(plain_in), decltype(plain_out), Op>,
         blocks_for(plane_threads * in.planes()), stream, plain_in, plain_out, op);
}

}  // namespace layoutbench::tuned
