// A dense NumPy array: a row is a run along the last axis.
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "inputs/formats/npy_array.hpp"
#include "inputs/formats/readers.hpp"
#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

/// In Fortran order the first index runs fastest. Tiles keep both sides in the cache.
template <class T>
ValueBytes in_c_order(const ValueBytes& values, Index first_count, Index middle_count,
                      Index last_count) {
  constexpr Index tile = 32;
  ValueBytes result = unset_bytes(values.size(), "the array in C order");
  const T* const source = reinterpret_cast<const T*>(values.data());
  T* const target = reinterpret_cast<T*>(result.data());
  for (Index i0 = 0; i0 < first_count; i0 += tile) {
    for (Index j = 0; j < middle_count; ++j) {
      for (Index k0 = 0; k0 < last_count; k0 += tile) {
        for (Index i = i0; i < std::min(i0 + tile, first_count); ++i) {
          for (Index k = k0; k < std::min(k0 + tile, last_count); ++k) {
            target[(i * middle_count + j) * last_count + k] =
                source[(k * middle_count + j) * first_count + i];
          }
        }
      }
    }
  }
  return result;
}

Shape shape_of(const std::vector<Index>& extents) {
  if (extents.size() == 1) return Shape::rectangle(1, extents[0]);
  if (extents.size() == 2) return Shape::rectangle(extents[0], extents[1]);
  if (extents.size() == 3) return Shape::box(extents[0], extents[1], extents[2]);
  reject("the header declares {} dimensions; reshape the array to one, two or three",
         extents.size());
}

}  // namespace

Dataset read_npy(const std::filesystem::path& path, std::optional<ElementType> type) {
  std::ifstream file(path, std::ios::binary);
  if (!file) reject("cannot open it: {}", std::strerror(errno));
  const auto read = [&](std::span<char> target) {
    file.read(target.data(), std::ssize(target));
    if (file.bad()) reject("cannot read it: {}", std::strerror(errno));
    return static_cast<Index>(file.gcount());
  };
  std::error_code no_size;
  const Index size_bytes = std::filesystem::file_size(path, no_size);
  NpyArray array(read, no_size ? std::nullopt : std::optional(size_bytes));
  const NpyHeader& header = array.header();

  Dataset dataset;
  dataset.shape = shape_of(header.extents);
  const bool reorder = header.fortran_order && header.extents.size() > 1 && header.count > 0;
  if (reorder) {
    require_memory(header.count, 2 * bytes_of(type.value_or(array.nearest_type())),
                   "reordering the array");
  }
  array.read_values(dataset, type);
  if (reorder) {
    const auto convert = bytes_of(dataset.type) == 4 ? in_c_order<std::array<std::byte, 4>>
                                                     : in_c_order<std::array<std::byte, 8>>;
    dataset.values =
        convert(dataset.values, header.extents.front(),
                header.extents.size() == 3 ? header.extents[1] : 1, header.extents.back());
  }
  return dataset;
}

}  // namespace layoutbench::bench::inputs
