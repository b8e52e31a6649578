#pragma once

#include <layoutbench/error.hpp>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "output/results.hpp"
#include "timing/kernel_timer.hpp"

// The phases of a life cycle that the device's clock times.
namespace layoutbench::bench {

enum class Purpose {
  /// For its cost alone. Kernels may be loading, so none is blocked, and profilers see no ranges.
  estimate,
  sample,
  /// Profilers replay and serialise kernels, so none is blocked.
  profile,
};

/// A kernel's own launch was refused. The case gets no times, and the run exits with code 1.
class FailedLaunch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A device failure while a kernel ran.
class KernelFault : public Error {
 public:
  explicit KernelFault(const std::string& message) : Error(Kind::device, message) {}
};

/// The schedules of one case. Each kernel's are tried in its first sample, and the choice is kept.
struct ScheduleMemo {
  /// --schedules
  std::vector<std::string> asked;
  std::map<std::string, std::vector<ScheduleTrial>> trials;
};

/// Runs a case's kernels, and adds what it finds to the case's result.
class KernelPhases {
 public:
  KernelPhases(Case& subject, KernelTimer& timer, Purpose purpose, CaseResult& result)
      : case_(subject),
        stream_(subject.stream()),
        timer_(timer),
        purpose_(purpose),
        result_(result) {}

  /// Also checks the upload. Returns the device memory that the launch took, as managed pages do.
  Index run_first_touch();
  /// Without a memo, its default schedule runs.
  void run_kernel(const std::string& name, ScheduleMemo* memo);

 private:
  std::vector<ScheduleTrial> trials_of(const std::string& name, KernelRun& kernel,
                                       const std::vector<std::string>& asked);
  void time_cold_and_warm(const std::string& name, KernelRun& kernel);
  void launch(const std::string& name, KernelRun& kernel);
  double time(const std::string& name, KernelRun& kernel, bool blocked);
  void add_phase(const std::string& phase, const std::string& name, KernelRun& kernel,
                 bool blocked);
  void require_launched(const std::string& name);

  Case& case_;
  const Stream stream_;
  KernelTimer& timer_;
  const Purpose purpose_;
  CaseResult& result_;
};

}  // namespace layoutbench::bench
