// How a Storage sends its index: the offsets, the layout's tables and the plan.
#include <layoutbench/storage.hpp>

#include <cstring>

#include "transfer/plan.hpp"

namespace layoutbench {

void Storage::upload_index(const Stream& stream) {
  if (has_index_) return;
  // Stream-ordered memory exists only once its own stream has reached the allocation.
  if (memory_ == Memory::pooled && stream.handle() != stream_.handle()) stream_.synchronize();
  prefetch(stream);
  upload_level(shape_.planes(), extents_.planes, stream);
  upload_level(shape_.rows(), extents_.rows, stream);
  upload_tables(stream);
  if (options_.variant == Variant::tuned && !stream.runtime().on_cpu()) upload_plan(stream);
  stream.synchronize();
  has_index_ = true;
}

void Storage::prefetch(const Stream& stream) {
  Runtime& runtime = stream.runtime();
  if (memory_ != Memory::managed || options_.variant != Variant::tuned || !runtime.can_prefetch()) {
    return;
  }
  for (const Allocations& group : allocations_) {
    for (Index i = 0; group.memory == Memory::managed && i < group.pointers.size(); ++i) {
      if (group.pointers[i] == nullptr) continue;
      runtime.prefetch(group.pointers[i], group.sizes.size(i) * group.item_bytes, stream.handle());
    }
  }
}

void Storage::upload_level(const Level& level, const LevelView& view, const Stream& stream) {
  if (view.offsets == nullptr) return;
  const auto write = [&](Index first, Index count, std::byte* packed) {
    const auto as = [&](auto* offsets) {
      for (Index i = 0; i < count; ++i) offsets[i] = level.begin(first + i);
    };
    view.wide != 0 ? as(reinterpret_cast<std::uint64_t*>(packed))
                   : as(reinterpret_cast<std::uint32_t*>(packed));
  };
  transfer_packed(
      {Direction::to_device, level.count() + 1, sizeof(std::uint32_t) << view.wide, write},
      const_cast<std::uint32_t*>(view.offsets), stream);
}

void Storage::upload_plan(const Stream& stream) {
  using detail::LongRow;
  using detail::Tile;
  if (shape_.is_rectangular()) {
    extents_.plan =
        detail::rectangle_plan(shape_.row_count(), shape_.rows().max_size(), element_bytes_);
    return;
  }
  const detail::HostPlan plan = detail::make_plan(shape_, element_bytes_);
  if (plan.tiles.empty()) return;
  const Index list_bytes = plan.tiles.size() * sizeof(Tile);
  std::vector<std::byte> image(list_bytes + plan.long_rows.size() * sizeof(LongRow));
  std::memcpy(image.data(), plan.tiles.data(), list_bytes);
  if (!plan.long_rows.empty()) {
    std::memcpy(image.data() + list_bytes, plan.long_rows.data(), image.size() - list_bytes);
  }
  // Every block starts by reading its tile, so the plan is in device memory whatever the layout.
  auto* block = static_cast<std::byte*>(
      allocate_in(Memory::device, Level::uniform(1, image.size()), 1).pointers[0]);
  const auto write = [&](Index first, Index count, std::byte* packed) {
    std::memcpy(packed, image.data() + first, count);
  };
  transfer_packed({Direction::to_device, image.size(), 1, write}, block, Memory::device, stream);
  extents_.plan = {reinterpret_cast<const Tile*>(block),
                   reinterpret_cast<const LongRow*>(block + list_bytes),
                   plan.tiles.size(),
                   plan.long_rows.size(),
                   plan.most_rows,
                   plan.sizes};
}

}  // namespace layoutbench
