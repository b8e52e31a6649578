#include "program/candidates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/shell_words.hpp"
#include "output/text.hpp"
#include "timing/schedule_trial.hpp"

namespace layoutbench::bench {
namespace {

std::string why_no_kernel(const CasePlan& plan) {
  std::vector<std::string> reasons;
  reasons.reserve(plan.skipped_kernels.size());
  for (const Reason& kernel : plan.skipped_kernels)
    reasons.push_back(fmt::format("{} ({})", kernel.name, kernel.reason));
  return fmt::format("no kernel applies: {}", fmt::join(reasons, ", "));
}

std::string why_it_failed(const Candidate& candidate, const RunInfo& run) {
  if (!candidate.has_faulted || is_peer(candidate.plan.layout)) return candidate.why_failed;
  return fmt::format("{}. To find the cause, try: {} --layouts {} --variants {}",
                     candidate.why_failed, run.sanitizer_command, shell_word(candidate.plan.layout),
                     name_of(candidate.plan.variant));
}

void note_unmet_schedules(WorkloadResult& workload, const RunInfo& run) {
  const std::vector<std::string>& asked = run.settings.schedules;
  if (asked.empty()) return;
  std::vector<std::string> kernels;
  for (const CaseResult& result : workload.cases) {
    for (const ScheduleTrial& trial : result.trials) {
      if (!allows(asked, trial.schedule) && !contains(kernels, trial.kernel))
        kernels.push_back(trial.kernel);
    }
  }
  if (run.on_cpu) workload.info.notes.emplace_back("--schedules has no effect on a CPU.");
  if (kernels.empty()) return;
  workload.info.notes.push_back("Where none of --schedules applies to " + listed(kernels) +
                                ", or all would be hopelessly slow, the default runs.");
}

}  // namespace

std::vector<Candidate> candidates_of(Workload& workload, const Selection& selection) {
  // A filter picks the same cases of a prefix as of the whole.
  const WorkloadInfo& info = workload.info();
  const std::string name = info.prefix_of.empty() ? info.name() : info.prefix_of;
  std::vector<Candidate> candidates;
  for (CasePlan& plan : workload.cases()) {
    if (!selection.includes(name, plan)) continue;
    if (plan.why_skipped.empty() && plan.kernels.empty() && !plan.skipped_kernels.empty())
      plan.why_skipped = why_no_kernel(plan);
    candidates.push_back({std::move(plan)});
  }
  return candidates;
}

void require_launched_kernels(const Settings& settings, const std::vector<Candidate>& candidates) {
  std::vector<std::string> jobs;
  for (const Candidate& candidate : candidates) {
    for (const std::string& kernel : candidate.plan.kernels) {
      if (candidate.is_live() && !contains(jobs, job_of(kernel))) jobs.push_back(job_of(kernel));
    }
  }
  // With no case to run, the reasons for that are the better message.
  if (std::ranges::any_of(candidates, &Candidate::is_live)) require_launches_of(settings, jobs);
}

WorkloadResult collect(const WorkloadInfo& info, std::vector<Candidate>& candidates,
                       const RunInfo& run) {
  WorkloadResult result{info};
  result.partial = run.partial;
  for (Candidate& candidate : candidates) {
    const std::string name = candidate.name();
    if (!candidate.why_failed.empty()) {
      result.failed.push_back({name, why_it_failed(candidate, run)});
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
  note_unmet_schedules(result, run);
  return result;
}

}  // namespace layoutbench::bench
