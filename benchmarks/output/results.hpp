#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/settings.hpp"
#include "core/workload.hpp"

// What a run found. The table, the verdict and the result file are all made from this.
namespace layoutbench::bench {

inline constexpr std::string_view cold_prefix = "kernel:";
inline constexpr std::string_view warm_prefix = "warm:";

struct Phase {
  std::string name;
  Traffic traffic;
  /// A sample from each life cycle.
  std::vector<double> seconds;
};

/// What a life cycle's timed phases asked of the runtime.
struct Footprint {
  CallCounts calls;
  Index consumed_bytes = 0;
  Index pitch_bytes = 0;
  int offset_bits = 0;
};

/// A case that passed every check.
struct CaseResult {
  std::string layout;
  Variant variant;
  std::vector<Phase> phases;
  Footprint footprint;

  /// "layout/variant"
  std::string name() const { return layout + "/" + std::string(name_of(variant)); }
  /// Null for a kernel that the case did not run.
  const Phase* phase(std::string_view phase_name) const {
    for (const Phase& one : phases) {
      if (one.name == phase_name) return &one;
    }
    return nullptr;
  }
};

struct WorkloadResult {
  WorkloadInfo info;
  std::vector<CaseResult> cases;
  /// Named "layout/variant", or "layout/variant/kernel:NAME".
  std::vector<Reason> skipped;
  std::vector<Reason> failed;
};

/// Bytes per second. `copy` counts bytes read plus bytes written.
struct Yardsticks {
  double copy = 0;
  double upload = 0;
  double download = 0;
};

struct RunInfo {
  Settings settings;
  std::string command;
  bool on_cpu = false;
  DeviceInfo device;
  std::map<std::string, std::string> peer_versions;
  double setup_seconds = 0;
  Index peak_host_bytes = 0;
  Yardsticks yardsticks;
  std::vector<std::string> warnings;
  /// A signal or a device failure ended the run early.
  bool partial = false;
  bool device_failed = false;
};

struct Results {
  RunInfo run;
  std::vector<WorkloadResult> workloads;
  /// Scenarios of `--scenario all` that could not be set up.
  std::vector<Reason> skipped_scenarios;
  /// For one of them, bad input was not the cause.
  bool scenario_failed = false;
};

}  // namespace layoutbench::bench
