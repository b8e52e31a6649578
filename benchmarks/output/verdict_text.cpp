#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/units.hpp"
#include "output/statistics.hpp"
#include "output/verdict.hpp"

namespace layoutbench::bench {
namespace {

std::string called(const CaseResult& result) {
  return fmt::format("{} ({})", result.layout, name_of(result.variant));
}

std::string who_wins(const Verdict& verdict, const RunInfo& run) {
  const Standing& winner = verdict.ranking.front();
  const Index launches = run.settings.launches;
  std::string text = fmt::format(
      "{} {}: {} {}from alloc to free, with {} launch{} of each kernel", called(*winner.result),
      verdict.ranking.size() == 1 ? "is the only case" : "is the fastest",
      time_text(winner.seconds), run.on_cpu ? "of CPU time " : "", launches,
      launches == 1 ? "" : "es");
  if (verdict.ties.empty()) return text + ".";
  std::vector<std::string> names;
  names.reserve(verdict.ties.size());
  for (const CaseResult* tie : verdict.ties) names.push_back(called(*tie));
  if (names.size() > 4) {
    names[3] = fmt::format("{} more", names.size() - 3);
    names.resize(4);
  }
  const std::string last = names.back();
  names.pop_back();
  return fmt::format("{}; {}{}{} tie{} with it.", text, fmt::join(names, ", "),
                     names.empty() ? "" : " and ", last, names.empty() ? "s" : "");
}

/// The phase with the largest share of a standing, and that share in percent.
std::pair<std::string, double> largest_part(const Standing& standing) {
  std::pair<std::string, double> largest{"the kernels", standing.seconds - standing.fixed_seconds};
  for (const Phase& phase : standing.result->phases) {
    if (phase.name.starts_with(cold_prefix) || phase.name.starts_with(warm_prefix)) continue;
    const double seconds = Summary(phase.seconds).median;
    if (seconds > largest.second) largest = {phase.name, seconds};
  }
  return {largest.first, 100 * largest.second / standing.seconds};
}

std::string by_how_much(const Verdict& verdict) {
  const Standing& winner = verdict.ranking.front();
  const Standing& last = verdict.ranking.back();
  const auto ratio = [&](const Standing& other) {
    return three_digits(other.seconds / winner.seconds);
  };
  const auto [phase, percent] = largest_part(last);
  if (verdict.ranking.size() == verdict.ties.size() + 1) {
    return fmt::format(" {} spends {:.0f}% of its time in {}.", called(*last.result), percent,
                       phase);
  }
  const auto next = std::ranges::find_if(
      verdict.ranking.begin() + 1, verdict.ranking.end(),
      [&](const Standing& other) { return !contains(verdict.ties, other.result); });
  const std::string slowest =
      fmt::format("the slowest, {}, takes {} times as long, {:.0f}% of it in {}.",
                  called(*last.result), ratio(last), percent, phase);
  if (&*next == &last) return " T" + slowest.substr(1);
  return fmt::format(" {} takes {} times as long; {}", called(*next->result), ratio(*next),
                     slowest);
}

/// What would change the answer: too little data to trust the kernels' times, or more launches.
std::string caveat(const Verdict& verdict, const WorkloadResult& workload, const RunInfo& run) {
  if (workload.info.payload_bytes == 0) {
    return " The data has no elements, so these are the layouts' fixed costs alone.";
  }
  const Standing& winner = verdict.ranking.front();
  const char* remedy = "--repeat-to or a larger --shape shows how it scales";
  const double launch_bound_seconds = 10e-6 * static_cast<double>(verdict.kernels.size());
  if (winner.launch_seconds < launch_bound_seconds) {
    return fmt::format(" The data is so small that launch latency dominates the kernels: {}.",
                       remedy);
  }
  std::vector<std::string> clauses;
  const auto overtaker = std::ranges::find_if(verdict.break_even, [&](const BreakEven& even) {
    return even.wins_above && !contains(verdict.ties, even.result);
  });
  if (overtaker != verdict.break_even.end()) {
    clauses.push_back(fmt::format("From {:.0f} launches on, {} would beat the winner",
                                  std::ceil(overtaker->launches), called(*overtaker->result)));
  }
  if (workload.info.payload_bytes < run.device.cache_bytes) {
    clauses.push_back(
        fmt::format("{} data fits in the {} {} cache, which speeds up warm kernels: {}",
                    clauses.empty() ? "The" : "the", bytes_text(run.device.cache_bytes),
                    run.on_cpu ? "last-level" : "L2", remedy));
  }
  return clauses.empty() ? "" : fmt::format(" {}.", fmt::join(clauses, "; "));
}

}  // namespace

std::string verdict_text(const Verdict& verdict, const WorkloadResult& workload,
                         const RunInfo& run) {
  return who_wins(verdict, run) + by_how_much(verdict) + caveat(verdict, workload, run);
}

}  // namespace layoutbench::bench
