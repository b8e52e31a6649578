// A dense NumPy array: a row is a run along the last axis.
#include <cerrno>
#include <cstring>
#include <fstream>

#include "inputs/formats/npy_array.hpp"
#include "inputs/formats/readers.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

Shape shape_of(const std::vector<Index>& extents) {
  if (extents.size() == 1) return Shape::rectangle(1, extents[0]);
  if (extents.size() == 2) return Shape::rectangle(extents[0], extents[1]);
  if (extents.size() == 3) return Shape::box(extents[0], extents[1], extents[2]);
  reject("the header declares {} dimensions; reshape the array to one, two or three",
         extents.size());
}

}  // namespace

Dataset read_npy(const std::filesystem::path& path, std::optional<ElementType> type) {
  std::ifstream file;
  file.rdbuf()->pubsetbuf(nullptr, 0);  // A buffer would read past what each seek is after.
  file.open(path, std::ios::binary);
  if (!file) reject("cannot open it: {}", std::strerror(errno));
  const auto read = [&](std::span<char> target) {
    file.read(target.data(), std::ssize(target));
    if (file.bad()) reject("cannot read it: {}", std::strerror(errno));
    return static_cast<Index>(file.gcount());
  };
  std::error_code no_size;
  const Index size_bytes = std::filesystem::file_size(path, no_size);
  const auto seek = [&](Index byte) { file.seekg(static_cast<std::streamoff>(byte)); };
  NpyArray array = no_size ? NpyArray(read, std::nullopt) : NpyArray(read, size_bytes, seek);

  Dataset dataset;
  dataset.shape = shape_of(array.header().extents);
  array.read_values(dataset, type);
  return dataset;
}

}  // namespace layoutbench::bench::inputs
