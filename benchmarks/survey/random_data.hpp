#pragma once

#include <cstdint>
#include <string>

#include "core/element_type.hpp"

namespace layoutbench::bench {

/// What `--shape` and `--type` would take.
struct DataSpec {
  std::string shape;
  ElementType type;
};

/// Number `i` of a seed's sequence: equal, uniform, mixed or heavy-tailed rows, at rank 2 or 3. Its
/// payload is expected to lie between `least_bytes` and 16 times that.
DataSpec random_data(std::uint64_t seed, Index i, Index least_bytes);

}  // namespace layoutbench::bench
