#include "timing/schedule_trial.hpp"

#include <layoutbench/patterns/choose.hpp>

#include "core/settings.hpp"

namespace layoutbench::bench {
namespace {

/// A check takes far longer than a launch. Above this, only the chosen schedule is checked.
constexpr Index most_checked_bytes = Index{128} << 20;

std::vector<Schedule> entrants_of(const std::vector<Schedule>& offered,
                                  const std::vector<std::string>& asked) {
  std::vector<Schedule> entrants = offered;
  std::erase_if(entrants, [&](Schedule schedule) { return !allows(asked, schedule.name()); });
  return entrants.empty() ? std::vector{offered.front()} : entrants;
}

void check(const std::string& name, KernelRun& kernel, Schedule schedule) {
  if (kernel.traffic().payload_bytes > most_checked_bytes) return;
  checked(name + " with the schedule " + schedule.name(), [&] { kernel.verify(); });
}

}  // namespace

bool allows(const std::vector<std::string>& asked, const std::string& schedule) {
  return asked.empty() || contains(asked, schedule) ||
         contains(asked, schedule.substr(0, schedule.find('-')));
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
  check(name, kernel, by_default);
  for (const Schedule entrant : entrants) {
    if (entrant == by_default) continue;
    choice.wanted = entrant;
    kernel.poison();
    launch();
    check(name, kernel, entrant);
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
