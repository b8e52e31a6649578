#pragma once

#include <string>
#include <vector>

#include "core/catalogue.hpp"
#include "timing/kernel_timer.hpp"

namespace layoutbench::bench {

/// One kernel's two variants on the very same array, with a cold cache.
struct KernelPair {
  std::string layout;
  std::string kernel;
  double textbook_seconds;
  double tuned_seconds;

  double ratio() const { return tuned_seconds / textbook_seconds; }
};

/// Every kernel that applies to the data, on those of the settings' layouts that hold it in
/// `most_array_bytes`. Throws WrongResult.
std::vector<KernelPair> measure_pairs(const Context& context, const HostData& nested,
                                      KernelTimer& timer, Index most_array_bytes);

}  // namespace layoutbench::bench
