#include "inputs/host_memory.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

namespace layoutbench::bench {
namespace {

constexpr Index unlimited = std::numeric_limits<Index>::max();

/// The number after the word `key` in a file, or with no key the number that starts it.
std::optional<Index> number_in(const std::filesystem::path& file, std::string_view key = {}) {
  std::ifstream in(file);
  for (std::string word; word != key && in >> word;) {
  }
  Index number = 0;
  return in >> number ? std::optional(number) : std::nullopt;
}

Index room(Index limit, Index used) { return limit - std::min(limit, used); }

Index system_room() {
  const auto kibibytes = number_in("/proc/meminfo", "MemAvailable:");
  return kibibytes ? *kibibytes * 1024 : unlimited;
}

Index address_space_room() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return room(limit.rlim_cur, number_in("/proc/self/status", "VmSize:").value_or(0) * 1024);
}

/// A limit may sit on the process's group or on any above it. File cache gives way under a limit,
/// so only anonymous memory counts as used.
Index group_room(const std::filesystem::path& mount, std::filesystem::path group,
                 const char* limit_file, const char* used_key) {
  Index least = unlimited;
  for (;; group = group.parent_path()) {
    if (const auto limit = number_in(mount / group / limit_file)) {
      const Index used = number_in(mount / group / "memory.stat", used_key).value_or(0);
      least = std::min(least, room(*limit, used));
    }
    if (!group.has_relative_path()) return least;
  }
}

Index cgroup_room() {
  constexpr std::string_view version2 = "0::/";
  constexpr std::string_view version1 = ":memory:/";
  Index least = unlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with(version2)) {
      const std::string group = line.substr(version2.size());
      least = std::min(least, group_room("/sys/fs/cgroup", group, "memory.max", "anon"));
    } else if (const auto at = line.find(version1); at != std::string::npos) {
      const std::string group = line.substr(at + version1.size());
      least = std::min(
          least, group_room("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss"));
    }
  }
  return least;
}

}  // namespace

Index available_host_bytes() {
  return std::min({system_room(), address_space_room(), cgroup_room()});
}

// Not from getrusage, whose figure starts at the size of the process that forked this one.
Index peak_host_bytes() { return number_in("/proc/self/status", "VmHWM:").value_or(0) * 1024; }

}  // namespace layoutbench::bench
