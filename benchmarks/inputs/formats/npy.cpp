// A dense NumPy array: a row is a run along the last axis.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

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
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) reject("cannot open it: {}", std::strerror(errno));
  const auto read = [&](std::span<char> target) {
    const Index read_bytes = std::fread(target.data(), 1, target.size(), file.get());
    if (std::ferror(file.get()) != 0) reject("cannot read it: {}", std::strerror(errno));
    return read_bytes;
  };
  const auto read_at = [descriptor = fileno(file.get())](Index first_byte, std::span<char> target) {
    Index done = 0;
    for (ssize_t step = 1; step != 0 && done < target.size(); done += step) {
      step = pread(descriptor, &target[done], target.size() - done,
                   static_cast<off_t>(first_byte + done));
      if (step < 0) reject("cannot read it: {}", std::strerror(errno));
    }
    return done;
  };
  std::error_code no_size;
  const Index size_bytes = std::filesystem::file_size(path, no_size);
  NpyArray array = no_size ? NpyArray(read, std::nullopt) : NpyArray(read, size_bytes, read_at);

  Dataset dataset;
  dataset.shape = shape_of(array.header().extents);
  array.read_values(dataset, type);
  return dataset;
}

}  // namespace layoutbench::bench::inputs
