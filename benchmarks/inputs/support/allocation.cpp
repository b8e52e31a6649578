#include "inputs/support/allocation.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <memory>

#include "inputs/host_memory.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

constexpr Index huge_page_bytes = Index{2} << 20;

/// Nothing depends on the advice being taken.
void advise(void* memory, Index size_bytes, int advice) {
  if (std::align(huge_page_bytes, huge_page_bytes, memory, size_bytes) == nullptr) return;
  madvise(memory, size_bytes / huge_page_bytes * huge_page_bytes, advice);
}

}  // namespace

void require_memory(Index count, Index item_bytes, std::string_view what) {
  constexpr Index too_small_to_ask_bytes = Index{4} << 20;
  const Index needed_bytes = saturating_product(count, item_bytes);
  if (needed_bytes < too_small_to_ask_bytes) return;
  const Index free_bytes = available_host_bytes();
  if (needed_bytes <= free_bytes) return;
  reject("{} would need {:.0f} MB of memory, but {} MB are free", what,
         static_cast<double>(count) * static_cast<double>(item_bytes) / 1e6, free_bytes / 1000000);
}

void prefer_huge_pages(void* memory, Index size_bytes) {
  advise(memory, size_bytes, MADV_HUGEPAGE);
}

void discard_huge_pages(void* memory, Index size_bytes) {
  advise(memory, size_bytes, MADV_DONTNEED);
}

Index bytes_to_huge_page_end(const void* memory) {
  return huge_page_bytes - reinterpret_cast<std::uintptr_t>(memory) % huge_page_bytes;
}

}  // namespace layoutbench::bench::inputs
