#include "timing/kernel_phases.hpp"

#include <algorithm>

#include "timing/nvtx.hpp"
#include "timing/schedule_trial.hpp"

namespace layoutbench::bench {

Index KernelPhases::run_first_touch() {
  const auto kernel = case_.first_touch();
  kernel->poison();
  stream_.synchronize();
  const Index free_before = stream_.runtime().free_bytes();
  // No launch may come before this one, so it may be the one that loads the kernel.
  add_phase("first_touch", "first_touch", *kernel, false);
  const Index free_after = stream_.runtime().free_bytes();
  checked("upload", [&] { kernel->verify(); });
  return free_before - std::min(free_before, free_after);
}

void KernelPhases::run_kernel(const std::string& name, ScheduleMemo* memo) {
  Runtime& runtime = stream_.runtime();
  const Index allocated_before = runtime.counts().allocated_bytes;
  std::unique_ptr<KernelRun> kernel = case_.kernel(name);
  const Index operand_bytes = runtime.counts().allocated_bytes - allocated_before;
  try {
    if (memo != nullptr && kernel->schedule_choice() != nullptr) {
      if (!memo->trials.contains(name)) {
        memo->trials[name] = trials_of(name, *kernel, memo->asked);
        // The chosen one is timed and checked afresh, as in every later sample.
        kernel.reset();
        wait_after_freeing(operand_bytes, runtime);
        kernel = case_.kernel(name);
      }
      for (const ScheduleTrial& trial : memo->trials[name]) {
        if (trial.is_chosen) kernel->schedule_choice()->wanted = Schedule::parse(trial.schedule);
        result_.trials.push_back(trial);
      }
    }
    time_cold_and_warm(name, *kernel);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::device) throw;
    throw KernelFault("the kernel " + name + " faulted: " + error.what());
  }
  kernel.reset();
  wait_after_freeing(operand_bytes, runtime);
}

std::vector<ScheduleTrial> KernelPhases::trials_of(const std::string& name, KernelRun& kernel,
                                                   const std::vector<std::string>& asked) {
  const auto time_cold = [&] {
    timer_.flush_cache(stream_);
    return time(name, kernel, kernel.can_queue_blocked());
  };
  return try_schedules(name, kernel, asked, [&] { launch(name, kernel); }, time_cold);
}

void KernelPhases::time_cold_and_warm(const std::string& name, KernelRun& kernel) {
  const bool blocked = purpose_ == Purpose::sample && kernel.can_queue_blocked();
  // The untimed launch loads the code, fills the scratch pool and wakes the clocks.
  launch(name, kernel);
  kernel.poison();
  // A profile of the CPU would show little else than the flush.
  if (purpose_ != Purpose::profile || !stream_.runtime().on_cpu()) timer_.flush_cache(stream_);
  if (!blocked) stream_.synchronize();
  add_phase(std::string(cold_prefix) + name, name, kernel, blocked);
  add_phase(std::string(warm_prefix) + name, name, kernel, blocked);
  try {
    checked(name, [&] { kernel.verify(); });
  } catch (const Inexact& inexact) {
    result_.phases.resize(result_.phases.size() - 2);
    result_.inexact.push_back({name, inexact.what(), inexact.error()});
  }
}

void KernelPhases::add_phase(const std::string& phase, const std::string& name, KernelRun& kernel,
                             bool blocked) {
  const NvtxRange range(phase, purpose_ != Purpose::estimate);
  const Index scratch_before = stream_.runtime().counts().scratch_allocations;
  const double seconds = time(name, kernel, blocked);
  result_.footprint.calls.scratch_allocations +=
      stream_.runtime().counts().scratch_allocations - scratch_before;
  const ScheduleChoice* choice = kernel.schedule_choice();
  const bool has_schedule = choice != nullptr && choice->ran && phase != name;
  result_.phases.push_back(
      {phase, kernel.traffic(), {seconds}, has_schedule ? std::string(choice->ran->name()) : ""});
}

void KernelPhases::launch(const std::string& name, KernelRun& kernel) {
  stream_.runtime().take_last_error();
  kernel.launch();
  require_launched(name);
}

double KernelPhases::time(const std::string& name, KernelRun& kernel, bool blocked) {
  stream_.runtime().take_last_error();
  const double seconds = timer_.time(stream_, blocked, [&] { kernel.launch(); });
  require_launched(name);
  return seconds;
}

/// A <<<>>> launch reports a failure only as the thread's last error.
void KernelPhases::require_launched(const std::string& name) {
  const std::string error = stream_.runtime().take_last_error();
  if (error.empty()) return;
  // A kernel that ran and faulted leaves a last error too. Then this throws.
  stream_.synchronize();
  throw FailedLaunch("the launch of " + name + " failed: " + error);
}

}  // namespace layoutbench::bench
