#include <algorithm>

#include "core/schedules.hpp"
#include "scenarios/zero_arrays.hpp"

namespace layoutbench::bench {
namespace {

#ifdef LB_LAUNCH

constexpr unsigned threads_per_block = 128;
constexpr Index most_blocks_along_x = 0x7fffffff;
constexpr Index most_blocks_along_y = 65535;

/// The usual answer: the array on blockIdx.y. Each loop runs once, unless there are more arrays
/// than a grid has room for, or the array is longer than the mean.
__global__ void clear_array_per_block_row(float* const* arrays, LevelView sizes) {
  const Index first = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const Index stride = Index{gridDim.x} * blockDim.x;
  for (Index array = blockIdx.y; array < sizes.count; array += gridDim.y) {
    float* values = arrays[array];
    const Index size = sizes.size(array);
    for (Index i = first; i < size; i += stride) values[i] = 0;
  }
}

void clear_by_textbook(const BorrowedLayout& table, const Stream& stream) {
  const Extents& extents = table.extents();
  if (extents.element_count == 0) return;
  const LevelView sizes = extents.rows;
  // Blocks for the longest array would nearly all be idle where one array is far longer.
  const Index mean_size = detail::divide_up(extents.element_count, sizes.count);
  const dim3 grid(static_cast<unsigned>(std::min(detail::divide_up(mean_size, threads_per_block),
                                                 most_blocks_along_x)),
                  static_cast<unsigned>(std::min(sizes.count, most_blocks_along_y)));
  const auto* arrays = static_cast<float* const*>(table.mapping().table);
  const auto closure = [=, on = stream.handle()] {
    LB_LAUNCH(clear_array_per_block_row, grid, threads_per_block, on)(arrays, sizes);
  };
  detail::queue_closure("clear_array_per_block_row", closure, stream);
}

#endif

}  // namespace

void clear_through_table(const BorrowedLayout& table, const Stream& stream,
                         ScheduleChoice* choice) {
  const Variant variant = table.options().variant;
#ifdef LB_LAUNCH
  if (variant == Variant::textbook && !stream.runtime().on_cpu())
    return clear_by_textbook(table, stream);
#endif
  Schedules{stream, variant, choice}.for_each(table.view<float, 2>(), detail::Assign<float>{0});
}

}  // namespace layoutbench::bench
