#include "nested/nested_case.hpp"

#include <layoutbench/error.hpp>

#include <algorithm>
#include <cstring>

#include "kernel_file/kernel_file.hpp"
#include "nested/device_data.hpp"
#include "nested/elements.hpp"

namespace layoutbench::bench {
namespace {

class NestedRun final : public KernelRun {
 public:
  NestedRun(const NestedRecipe& recipe, const KernelEntry& entry, Storage& array)
      : compiled_(*entry.find(recipe.data, recipe.layout)),
        kernel_(recipe.cache.get(entry, compiled_, recipe.data, recipe.request.stream)),
        subject_{recipe.layout, array, recipe.request.stream} {
    subject_.by_peer = recipe.peer != nullptr && entry.info.name != first_touch_name;
    const bool is_tuned = subject_.variant == Variant::tuned && !array.runtime().on_cpu();
    if (is_tuned && !subject_.by_peer) subject_.choice = &choice_;
    kernel_.prepare(subject_);
    if (subject_.by_peer) peer_ = recipe.peer->prepare(recipe.data, kernel_, subject_);
  }

  void poison() override { kernel_.poison(subject_); }
  void launch() override {
    peer_ ? peer_->launch() : compiled_.launch(kernel_, subject_);
    ++subject_.launches;
  }
  void verify() override {
    if (peer_) peer_->finish();
    kernel_.verify(subject_);
  }
  Traffic traffic() const override { return kernel_.traffic(subject_); }
  ScheduleChoice* schedule_choice() override { return subject_.choice; }

 private:
  const CompiledKernel& compiled_;
  Kernel& kernel_;
  ScheduleChoice choice_;
  Subject subject_;
  std::unique_ptr<PeerRun> peer_;
};

class NestedCase final : public Case {
 public:
  explicit NestedCase(NestedRecipe recipe) : recipe_(std::move(recipe)) { mirror_host(); }
  ~NestedCase() override {
    if (host_is_suspect_) detail::ignoring_errors([&] { recipe_.data.restore(); });
  }

  Stream stream() const override { return recipe_.request.stream; }

  void alloc() override {
    if (on_device() == nullptr) {
      array_ = recipe_.layout.make(recipe_.request);
      return;
    }
    const Index before = stream().runtime().counts().allocations;
    array_ = recipe_.layout.make(on_device()->with_own_sizes(recipe_.request));
    allocation_count_ = stream().runtime().counts().allocations - before;
  }
  void upload() override {
    if (on_device() != nullptr) return on_device()->exchange(*array_, Direction::to_device);
    array_->upload(recipe_.data.bytes(), stream());
  }
  Placement placement() const override {
    return {{recipe_.data.payload_bytes(), array_->index_bytes()},
            array_->pitch_bytes(),
            array_->offset_bits()};
  }

  std::unique_ptr<KernelRun> first_touch() override {
    check_shape();
    return kernel(first_touch_name);
  }

  std::unique_ptr<KernelRun> kernel(const std::string& name) override {
    const auto found = std::ranges::find_if(
        recipe_.kernels, [&](const KernelEntry& known) { return known.info.name == name; });
    if (found == recipe_.kernels.end()) {
      restore_device();
      return recipe_.file->run(name, recipe_.layout, *array_, stream());
    }
    const KernelEntry& entry = *found;
    if (entry.info.access != KernelInfo::overwrites) restore_device();
    device_is_changed_ = entry.info.access != KernelInfo::reads;
    return std::make_unique<NestedRun>(recipe_, entry, *array_);
  }

  void prepare_download() override {
    restore_device();
    poison_source();
  }
  void download() override {
    if (on_device() != nullptr) return on_device()->exchange(*array_, Direction::to_host);
    array_->download(recipe_.data.bytes(), stream());
  }

  void verify() override {
    if (on_device() != nullptr) on_device()->fetch();
    recipe_.data.verify();
    host_is_suspect_ = false;
  }

  /// Not with an allocation for each row, where it would be `alloc` and `free` over again.
  bool prepare_reshape() override {
    constexpr Index most_allocations = 16;
    if (on_device() == nullptr || recipe_.data.shape().is_rectangular() ||
        allocation_count_ > most_allocations)
      return false;
    // The first two allocate the spare index that the later ones take turns with.
    reshape();
    reshape();
    return true;
  }
  void reshape() override {
    auto next = recipe_.layout.make(on_device()->with_own_sizes(recipe_.request, array_.get()));
    next->upload_index(stream());
    array_ = std::move(next);
  }

  /// The new values are wrong in every byte, so they also spoil the device's copy.
  bool prepare_reupload() override {
    check_shape();
    poison_source();
    // Managed pages that the host has written reach the device only when a kernel reads them.
    if (recipe_.layout.info.memory == Memory::managed) touch_ = first_touch();
    return true;
  }
  void reupload() override {
    upload();
    if (touch_) touch_->launch();
  }
  void verify_reupload() override {
    touch_.reset();
    const HostBytes& host = recipe_.data.bytes();
    const Index bytes = host.element_bytes();
    const auto compare = [&](Index leaf, Index column, Index count, std::byte* packed) {
      if (std::memcmp(packed, host.row(leaf) + column * bytes, count * bytes) != 0)
        throw WrongResult("row " + std::to_string(leaf) + " did not get its new values");
    };
    exchange_elements(*array_, Direction::to_host, compare, stream());
    recipe_.data.restore();
    host_is_suspect_ = false;
  }

  void free() override {
    array_->release();
    array_.reset();
  }

 private:
  const DeviceData* on_device() const { return recipe_.on_device; }

  /// Untimed. The checks need it on the host, and use it from several threads.
  void check_shape() const {
    if (on_device() == nullptr) return;
    array_->shape().fetch();
    if (!(array_->shape() == recipe_.data.shape()))
      throw WrongResult("the array does not have the sizes that it was given");
  }

  void mirror_host() const {
    if (on_device() != nullptr) on_device()->send();
  }

  void poison_source() {
    host_is_suspect_ = true;
    recipe_.data.poison();
    mirror_host();
  }

  void restore_device() {
    if (!std::exchange(device_is_changed_, false)) return;
    const HostBytes& host = recipe_.data.bytes();
    const auto copy = [&](Index leaf, Index column, Index count, std::byte* packed) {
      std::memcpy(packed, host.row(leaf) + column * host.element_bytes(),
                  count * host.element_bytes());
    };
    exchange_elements(*array_, Direction::to_device, copy, stream());
  }

  const NestedRecipe recipe_;
  std::unique_ptr<Storage> array_;
  std::unique_ptr<KernelRun> touch_;
  Index allocation_count_ = 0;
  bool device_is_changed_ = false;
  bool host_is_suspect_ = false;
};

}  // namespace

std::unique_ptr<Case> make_nested_case(const NestedRecipe& recipe) {
  return std::make_unique<NestedCase>(recipe);
}

}  // namespace layoutbench::bench
