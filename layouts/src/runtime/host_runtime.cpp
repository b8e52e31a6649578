#include <layoutbench/error.hpp>
#include <layoutbench/runtime.hpp>
#include <layoutbench/shape.hpp>

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <string>

namespace layoutbench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Index cache_line_bytes = 64;

Clock::time_point* time_of(EventHandle event) {
  return reinterpret_cast<Clock::time_point*>(event);
}

Index system_value(int name) { return static_cast<Index>(std::max(sysconf(name), 0L)); }

/// The largest cache that one core reaches, or 0 where Linux lists none. `sysconf` will not do:
/// on AMD it adds up the L3 slices of the whole socket.
Index largest_cache_bytes() {
  Index largest = 0;
  for (int index = 0;; ++index) {
    std::ifstream size("/sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index) +
                       "/size");
    Index kibibytes = 0;
    if (!(size >> kibibytes)) return largest;
    largest = std::max(largest, kibibytes * 1024);
  }
}

/// What a block takes from the heap, with the allocator's size word.
Index held_bytes(void* pointer) { return malloc_usable_size(pointer) + sizeof(std::size_t); }

/// Every call has finished when it returns, so streams have nothing to order.
class HostRuntime final : public Runtime {
 public:
  ~HostRuntime() override { release_staging(); }

  bool on_cpu() const override { return true; }
  int current_device() override { return 0; }
  DeviceInfo describe() override {
    DeviceInfo info;
    info.name = "CPU";
    info.cache_bytes = largest_cache_bytes();
    return info;
  }
  Index free_bytes() override { return total_bytes_ - std::min(total_bytes_, held_bytes_.load()); }
  Index max_pitch_bytes() override { return std::numeric_limits<Index>::max(); }
  Reach reach(const void*) override { return Reach::both; }

  void set_bytes(void* to, int value, Index bytes, StreamHandle) override {
    if (bytes != 0) std::memset(to, value, bytes);
  }
  bool can_prefetch() override { return false; }
  void prefetch(void*, Index, StreamHandle) override {
    detail::refuse("the host runtime has no managed memory to prefetch");
  }
  void launch(const Launch& launch, StreamHandle) override {
    detail::refuse(std::string("the host runtime cannot launch the GPU kernel ") + launch.name);
  }

  StreamHandle create_stream() override { return nullptr; }
  void destroy_stream(StreamHandle) noexcept override {}
  void synchronize(StreamHandle) override {}

  EventHandle create_event(bool) override {
    return reinterpret_cast<EventHandle>(new Clock::time_point);
  }
  void destroy_event(EventHandle event) noexcept override { delete time_of(event); }
  void record(EventHandle event, StreamHandle) override { *time_of(event) = Clock::now(); }
  void wait(EventHandle) override {}
  double seconds_between(EventHandle start, EventHandle stop) override {
    return std::chrono::duration<double>(*time_of(stop) - *time_of(start)).count();
  }

 private:
  bool offers(Memory memory) override {
    return memory != Memory::managed && memory != Memory::pooled;
  }

  void* hold(void* pointer) {
    if (pointer == nullptr) throw Error(Error::Kind::out_of_memory, "malloc failed");
    held_bytes_ += held_bytes(pointer);
    return pointer;
  }

  void* do_allocate(Memory memory, Index bytes, StreamHandle) override {
    if (!offers(memory)) detail::refuse(why_unavailable(memory));
    return hold(std::malloc(bytes));
  }

  PitchedPointer do_allocate_pitched(BoxExtent extent) override {
    const Index pitch_bytes = detail::round_up(extent.width_bytes, cache_line_bytes);
    const Index bytes = detail::checked_product(
        pitch_bytes, detail::checked_product(extent.height, std::max<Index>(extent.depth, 1)));
    return {hold(std::aligned_alloc(cache_line_bytes, bytes)), pitch_bytes};
  }

  void do_release(Memory, void* pointer, StreamHandle) override {
    held_bytes_ -= held_bytes(pointer);
    std::free(pointer);
  }

  void do_copy(void* to, const void* from, Index bytes, Direction, bool, StreamHandle) override {
    std::memcpy(to, from, bytes);
  }

  void do_copy_box(PitchedPointer to, PitchedPointer from, BoxExtent extent, Direction,
                   StreamHandle) override {
    for (Index row = 0; row < extent.height * std::max<Index>(extent.depth, 1); ++row) {
      std::memcpy(static_cast<std::byte*>(to.pointer) + row * to.pitch_bytes,
                  static_cast<const std::byte*>(from.pointer) + row * from.pitch_bytes,
                  extent.width_bytes);
    }
  }

  const Index total_bytes_ = system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
  std::atomic<Index> held_bytes_{0};
};

}  // namespace

Runtime& host_runtime() {
  // Never destroyed: arrays with static lifetime may outlive any destructor of ours.
  static Runtime* const runtime = new HostRuntime;
  return *runtime;
}

}  // namespace layoutbench
