#include "program/run.hpp"

#include <fmt/format.h>
#include <layoutbench/detail/pipeline.hpp>
#include <layoutbench/detail/threads.hpp>

#include <algorithm>
#include <exception>
#include <utility>

#include "core/bad_input.hpp"
#include "inputs/host_memory.hpp"
#include "program/failure.hpp"
#include "program/selection.hpp"
#include "timing/budget.hpp"
#include "timing/engine.hpp"
#include "timing/interrupt.hpp"
#include "timing/yardsticks.hpp"

namespace layoutbench::bench {
namespace {

WorkloadResult collect(const WorkloadInfo& info, std::vector<Candidate>& candidates) {
  WorkloadResult result{info};
  for (Candidate& candidate : candidates) {
    const std::string name = candidate.name();
    if (!candidate.why_failed.empty()) {
      result.failed.push_back({name, candidate.why_failed});
    } else if (!candidate.is_live()) {
      result.skipped.push_back({name, candidate.plan.why_skipped});
    } else if (!candidate.result) {
      result.skipped.push_back({name, "the run ended before its first sample"});
    } else {
      result.cases.push_back(std::move(*candidate.result));
      for (const Reason& kernel : candidate.plan.skipped_kernels) {
        result.skipped.push_back(
            {name + "/" + std::string(cold_prefix) + kernel.name, kernel.reason});
      }
    }
  }
  return result;
}

bool has_only_skips(const WorkloadResult& workload) {
  return workload.cases.empty() && workload.failed.empty();
}

class Run {
 public:
  Run(const Context& context, const Observer& observer, RunInfo run)
      : context_(context), settings_(context.settings), observer_(observer), selection_(context) {
    results_.run = std::move(run);
  }

  Results measure() {
    std::exception_ptr first_error;
    for (const Scenario& scenario : selection_.scenarios()) {
      if (must_stop()) break;
      label_ = scenario.name;
      show("preparing the data");
      try {
        measure(*scenario.make(context_));
      } catch (const std::exception& error) {
        // No scenario can run on a device that cannot be set up.
        if (is_setting_up_) throw;
        if (!first_error) first_error = std::current_exception();
        skip(scenario, failure_of(error));
      }
    }
    // With nothing to show for it, the run is refused, and so leaves an earlier result file alone.
    if (first_error && std::ranges::all_of(results_.workloads, has_only_skips)) {
      std::rethrow_exception(first_error);
    }
    results_.run.partial = must_stop();
    results_.run.peak_host_bytes = peak_host_bytes();
    if (results_.workloads.empty()) {
      throw BadInput(
          "no case matches --layouts, --variants and --benchmark_filter. A case's name is "
          "scenario/shape/type/source/layout/variant");
    }
    return std::move(results_);
  }

 private:
  void show(const std::string& step) const { observer_.on_progress(label_ + ": " + step); }

  bool must_stop() const { return results_.run.device_failed || (bench_ && bench_->must_stop()); }

  void skip(const Scenario& scenario, const Failure& failure) {
    results_.skipped_scenarios.push_back({scenario.name, failure.message});
    if (failure.kind != Failure::Kind::bad_input) results_.scenario_failed = true;
    if (failure.kind == Failure::Kind::device) results_.run.device_failed = true;
  }

  /// After the first workload is made, so that bad input is refused before any of this, and a
  /// signal need not wait for a long file to be read.
  void set_up() {
    catch_interrupts();
    show("setting up");
    is_setting_up_ = true;
    RunInfo& run = results_.run;
    const Stopwatch stopwatch;
    detail::prepare_transfers(context_.runtime);
    run.setup_seconds += stopwatch.seconds();
    bench_.emplace(context_.runtime, [this](const std::string& step) { show(step); });
    run.settings = settings_;
    run.on_cpu = context_.runtime.on_cpu();
    run.device = context_.runtime.describe();
    run.yardsticks = measure_yardsticks(context_.runtime, bench_->timer());
    for (const PeerEntry& peer : context_.catalogue.peers) {
      if (settings_.peers) run.peer_versions[peer.library] = peer.version();
    }
    is_setting_up_ = false;
  }

  /// `name` is the whole workload's, so that a filter picks the same cases of its prefix.
  std::vector<Candidate> candidates_of(Workload& workload, const std::string& name) const {
    std::vector<Candidate> candidates;
    for (CasePlan& plan : workload.cases()) {
      if (selection_.includes(name, plan)) candidates.push_back({std::move(plan)});
    }
    return candidates;
  }

  void measure(Workload& workload) {
    std::vector<Candidate> candidates = candidates_of(workload, workload.info().name());
    if (candidates.empty()) return;
    if (!bench_) set_up();
    const double slowest_seconds = fit_to_budget(workload, candidates, settings_, *bench_);
    sample(workload, candidates);
    measure_prefix(workload, slowest_seconds);
  }

  /// Shortens the workload until the cases that were too slow for it fit too.
  void measure_prefix(const Workload& whole, double slowest_seconds) {
    double share = 1;
    for (int tries = 4; tries > 0 && slowest_seconds > 0 && !bench_->must_stop(); --tries) {
      // With room to spare, because costs are not quite linear.
      share *= settings_.budget_seconds / (2 * least_samples * slowest_seconds);
      const auto prefix = whole.prefix(share);
      if (!prefix) return;
      label_ = prefix->info().scenario;
      std::vector<Candidate> candidates = candidates_of(*prefix, whole.info().name());
      slowest_seconds = fit_to_budget(*prefix, candidates, settings_, *bench_);
      if (slowest_seconds == 0 || tries == 1 || bench_->must_stop())
        return sample(*prefix, candidates);
    }
  }

  void sample(const Workload& workload, std::vector<Candidate>& candidates) {
    if (!bench_->must_stop()) take_samples(candidates, settings_, *bench_);
    RunInfo& run = results_.run;
    run.warnings.assign(bench_->watch().warnings().begin(), bench_->watch().warnings().end());
    if (detail::start_threads() < detail::thread_count()) {
      run.warnings.push_back(
          fmt::format("The system allowed only {} of {} threads, so the host's times may be high.",
                      detail::start_threads(), detail::thread_count()));
    }
    run.partial = bench_->must_stop();
    run.device_failed = bench_->device_failed();
    observer_.on_workload(run,
                          results_.workloads.emplace_back(collect(workload.info(), candidates)));
  }

  const Context& context_;
  const Settings& settings_;
  const Observer& observer_;
  const Selection selection_;
  std::optional<Bench> bench_;
  bool is_setting_up_ = false;
  std::string label_;
  Results results_;
};

}  // namespace

Results run_benchmarks(const Context& context, const Observer& observer, RunInfo run) {
  return Run(context, observer, std::move(run)).measure();
}

}  // namespace layoutbench::bench
