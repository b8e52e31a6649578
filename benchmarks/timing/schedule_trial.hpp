#pragma once

#include <layoutbench/detail/function_ref.hpp>

#include <string>
#include <vector>

#include "output/results.hpp"

namespace layoutbench::bench {

/// Whether these names of --schedules allow a schedule. None allow all, and `lanes` allows its kin.
bool allows(const std::vector<std::string>& asked, const std::string& schedule);

/// Tries the schedules that a kernel offers, and marks the chosen one: the default, unless another
/// beats it by more than 2%. `asked` limits the choice if it names any of them, and the first of
/// those then stands for the default. Empty for a kernel that uses no tuned pattern. Throws
/// WrongResult for a schedule whose result is wrong.
///
/// `launch` queues one untimed launch of `kernel`, and `time` times one with a cold cache.
std::vector<ScheduleTrial> try_schedules(const std::string& name, KernelRun& kernel,
                                         const std::vector<std::string>& asked,
                                         detail::FunctionRef<void()> launch,
                                         detail::FunctionRef<double()> time);

}  // namespace layoutbench::bench
