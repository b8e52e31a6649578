#include "scenarios/existing_arrays.hpp"

#include <bit>
#include <cstdint>

#include "nested/elements.hpp"

namespace layoutbench::bench {

ExistingArrays::ExistingArrays(const Shape& shape, Runtime& runtime)
    : shape_(shape), own_(runtime) {
  buffers_.reserve(shape.row_count());
  pointers_.reserve(shape.row_count());
  for (Index i = 0; i < shape.row_count(); ++i) {
    buffers_.emplace_back(Memory::device, shape.rows().size(i) * sizeof(float), stream());
    pointers_.push_back(buffers_.back().data<float>());
  }
  prepare_checks();
}

ExistingArrays::ExistingArrays(const ExistingArrays& whole, Index count)
    : shape_(whole.shape_.first_rows(count)),
      own_(whole.stream().runtime()),
      pointers_(whole.pointers_.data(), whole.pointers_.data() + count) {
  prepare_checks();
}

void ExistingArrays::prepare_checks() {
  for_checks_ = std::make_unique<BorrowedLayout>(Request{shape_, sizeof(float), {}, stream()},
                                                 static_cast<const void*>(pointers_.data()));
  for_checks_->upload_index(stream());
}

void ExistingArrays::poison() const { poison_elements(*for_checks_, stream()); }

void ExistingArrays::verify_poisoned() const {
  verify_all(std::bit_cast<float>(std::uint32_t{poison_byte} * 0x01010101U));
}

void ExistingArrays::verify_zero() const { verify_all(0); }

void ExistingArrays::verify_all(float value) const {
  verify_elements<float>(*for_checks_, stream(), [&](Index, Index) { return value; });
}

}  // namespace layoutbench::bench
