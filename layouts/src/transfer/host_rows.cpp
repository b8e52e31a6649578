#include <layoutbench/error.hpp>
#include <layoutbench/host_rows.hpp>

namespace layoutbench {

HostBytes HostBytes::in_block(Shape shape, Index element_bytes, const void* block) {
  HostBytes bytes(std::move(shape), element_bytes);
  bytes.block_ = static_cast<std::byte*>(const_cast<void*>(block));
  return bytes;
}

HostBytes HostBytes::in_rows(Shape shape, Index element_bytes, const void* table) {
  HostBytes bytes(std::move(shape), element_bytes);
  bytes.table_ = static_cast<const void* const*>(table);
  return bytes;
}

HostBytes HostBytes::in_rows(Shape shape, Index element_bytes, std::vector<const void*> table) {
  auto owned = std::make_shared<const std::vector<const void*>>(std::move(table));
  HostBytes bytes =
      in_rows(std::move(shape), element_bytes, static_cast<const void*>(owned->data()));
  bytes.own_table_ = std::move(owned);
  return bytes;
}

void HostBytes::check_reach(Runtime& runtime) const {
  if (shape_.element_count() == 0) return;
  if (table_ != nullptr && runtime.reach(static_cast<const void*>(table_)) == Reach::device) {
    detail::refuse("the host data's pointer table is in device memory, which the host cannot read");
  }
  const std::byte* first = row(shape_.rows().group_of(0));
  if (first == nullptr) detail::refuse("the host data's first row is a null pointer");
  if (runtime.reach(first) == Reach::device) {
    detail::refuse("the host data's rows are in device memory: borrow() takes device arrays");
  }
}

}  // namespace layoutbench
