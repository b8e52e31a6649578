#pragma once

#include <layoutbench/detail/operands.hpp>
#include <layoutbench/runtime.hpp>

// The patterns' checks of their arguments. None costs anything per row; each throws a usage error.
namespace layoutbench::detail {

void require_usable(const Extents& extents, const Stream& stream);
void require_rectangular(const Extents& extents, const char* pattern);
void require_same_shape(const Extents& a, const Extents& b, const char* pattern);
/// For a list of `count` items that the pattern is given by its pointer.
void require_list(const void* list, Index count, const char* name, const Stream& stream);
void require_outside(const void* out, const Extents& extents);
void require_apart(const Extents& in, const Extents& out, const char* pattern = "for_neighbours");

template <class Source>
void check_source(const Source& source, const Stream& stream, const void* out = nullptr) {
  require_usable(lead_of(source).extents, stream);
  require_usable(second_of(source).extents, stream);
  require_outside(out, lead_of(source).extents);
  require_outside(out, second_of(source).extents);
}

}  // namespace layoutbench::detail
