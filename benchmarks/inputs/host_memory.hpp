#pragma once

#include <layoutbench/config.hpp>

namespace layoutbench::bench {

/// What this process can still allocate: the least of the system's available memory and the room
/// under its address-space and cgroup limits. Reads a few small files, so keep it out of loops.
Index available_host_bytes();

/// The most memory that this process has had resident, or 0 if the system does not tell.
Index peak_host_bytes();

}  // namespace layoutbench::bench
