#pragma once

#include <layoutbench/detail/sources.hpp>
#include <layoutbench/views/strided.hpp>

namespace layoutbench::detail {

/// A rectangular array in a solid block of rows needs no offsets: arithmetic finds every row.
template <class Source, class Mapping = typename Lead<Source>::Mapping>
auto without_offsets(const Source& source) {
  if constexpr (CursorOf<Source>::plain && Mapping::always_solid && Mapping::contiguous_rows) {
    using T = FirstOf<Source>;
    const Extents& extents = source.extents;
    return View<T, Source::rank, StridedMapping>{
        extents,
        {{}, source.mapping.solid_block(extents, sizeof(T)), extents.rows.max_size * sizeof(T)}};
  } else {
    return source;
  }
}

}  // namespace layoutbench::detail
