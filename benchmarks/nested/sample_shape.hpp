#pragma once

#include <layoutbench/shape.hpp>

#include <string>

namespace layoutbench::bench {

/// A shape on which a life cycle costs about 1 / `step` of one on `shape`. It has every `step`-th
/// row. A row that is a large part of the whole is shortened instead, because a thread per row
/// takes as long as the longest one. A rectangular shape stays rectangular.
Shape sample_shape(const Shape& shape, Index step);

/// The most leading rows, a power of two, that have at most `share` of the rows and of the
/// elements.
Index leading_row_count(const Shape& shape, double share);

inline std::string prefix_name(const std::string& scenario, Index row_count) {
  return scenario + ":first-" + std::to_string(row_count) + "-rows";
}

}  // namespace layoutbench::bench
