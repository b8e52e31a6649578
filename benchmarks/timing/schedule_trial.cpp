#include "timing/schedule_trial.hpp"

#include <fmt/format.h>
#include <layoutbench/patterns/choose.hpp>

#include <algorithm>

namespace layoutbench::bench {
namespace {

/// A check takes far longer than a launch. Above this, only the chosen schedule is checked.
constexpr Index most_checked_bytes = Index{128} << 20;

std::vector<Schedule> entrants_of(const std::vector<Schedule>& offered,
                                  const std::vector<std::string>& asked) {
  std::vector<Schedule> entrants = offered;
  std::erase_if(entrants, [&](Schedule schedule) {
    const auto names_it = [&](const auto& one) { return names_schedule(one, schedule.name()); };
    return !asked.empty() && std::ranges::none_of(asked, names_it);
  });
  return entrants.empty() ? std::vector{offered.front()} : entrants;
}

void check(KernelRun& kernel, const Schedule& schedule) {
  if (kernel.traffic().payload_bytes > most_checked_bytes) return;
  try {
    kernel.verify();
  } catch (const WrongResult& wrong) {
    throw WrongResult(fmt::format("with the schedule {}, {}", schedule.name(), wrong.what()));
  }
}

}  // namespace

bool names_schedule(std::string_view asked, std::string_view schedule) {
  return schedule == asked || (schedule.starts_with(asked) && schedule[asked.size()] == '-');
}

std::vector<ScheduleTrial> try_schedules(const std::string& name, KernelRun& kernel,
                                         const std::vector<std::string>& asked,
                                         detail::FunctionRef<void()> launch,
                                         detail::FunctionRef<double()> time) {
  ScheduleChoice& choice = *kernel.schedule_choice();
  kernel.poison();
  launch();
  if (choice.offered.empty()) return {};
  const Schedule by_default = choice.offered.front();
  const std::vector<Schedule> entrants = entrants_of(choice.offered, asked);

  // A check follows each single launch, since two wrong ones of a kernel like `scale` may cancel.
  // These launches also load the code.
  check(kernel, by_default);
  for (const Schedule entrant : entrants) {
    if (entrant == by_default) continue;
    choice.wanted = entrant;
    kernel.poison();
    launch();
    check(kernel, entrant);
  }

  const detail::Race race = detail::race(entrants.size(), [&](Index i) {
    choice.wanted = entrants[i];
    return time();
  });
  std::vector<ScheduleTrial> trials(entrants.size());
  for (Index i = 0; i < trials.size(); ++i)
    trials[i] = {name, entrants[i].name(), race.seconds[i], entrants[i] == by_default,
                 i == race.winner};
  return trials;
}

}  // namespace layoutbench::bench
