// Which schedule a pattern runs: its default, the one that was asked for, or the fastest.
#include <layoutbench/patterns.hpp>

#include <algorithm>
#include <array>

namespace layoutbench {
namespace detail {
namespace {

Schedule default_for(const Facts& job) {
  constexpr std::array rules{
      ForEach::default_for,  ReduceRows::default_for, ReduceColumns::default_for,
      ForRows::default_for,  ForIndices::default_for, ForNeighbours::default_for,
      ScanRows::default_for, UpdateRows::default_for, ReducePlanes::default_for};
  return rules[static_cast<Index>(job.pattern)](job);
}

/// The elements that the busiest thread takes one after another, where a schedule has no bound.
Index serial_steps(Schedule schedule, const Facts& job) {
  const Extents& extents = job.extents;
  if (schedule.kind() == Schedule::lanes) return extents.rows.max_size / schedule.lane_count();
  if (schedule != Schedule::thread || job.pattern == Pattern::for_indices) return 1;
  if (job.pattern == Pattern::reduce_columns) return extents.rows.count;
  if (job.pattern == Pattern::reduce_planes) return extents.planes.max_size;
  if (job.is(Pattern::for_each, Pattern::for_neighbours) && extents.rectangular()) return 1;
  // Each plane gets the threads that the mean one needs.
  const Index mean_rows =
      larger<Index>(extents.rows.count / larger<Index>(extents.planes.count, 1), 1);
  return divide_up(extents.planes.max_size, mean_rows) * extents.rows.max_size;
}

/// Most lanes would have nothing to do, or one thread far more than its share of a busy GPU's work.
bool is_hopeless(Schedule schedule, const Facts& job) {
  if (schedule.lane_count() > 1 && schedule.lane_count() >= 2 * job.extents.rows.max_size)
    return true;
  return serial_steps(schedule, job) > block_terms + 16 * job.extents.element_count / wave_threads;
}

}  // namespace

const char* why_not(Schedule schedule, const Facts& job) {
  const unsigned lanes = schedule.lane_count();
  if (schedule.kind() == Schedule::lanes && (lanes < 2 || warp_lanes % lanes != 0)) {
    return "a row takes 2, 4, 8, 16 or 32 lanes";
  }
  const char* why = nullptr;
  each_kind_of_schedule([&](auto entry) {
    if (entry.kind == schedule.kind()) why = entry.why_not(job);
  });
  return why;
}

Schedule settle(Schedule asked, const Facts& job) {
  if (asked == Schedule::by_default) return default_for(job);
  if (const char* why = why_not(asked, job)) {
    refuse(std::string(name_of(job.pattern)) + " cannot run as " + asked.name() + " here: " + why);
  }
  return asked;
}

std::vector<Schedule> worth_trying(const Facts& job) {
  std::vector<Schedule> schedules{default_for(job)};
  for (const Schedule other : all_schedules()) {
    if (other != schedules[0] && applies(other, job) && !is_hopeless(other, job))
      schedules.push_back(other);
  }
  return schedules;
}

Race race(Index count, FunctionRef<double(Index)> time) {
  std::vector<std::vector<double>> samples(count);
  Race result{std::vector<double>(count), 0};
  std::vector<double>& medians = result.seconds;
  // In rounds, so that drift hits all alike.
  for (int round = 0; round < 5; ++round) {
    // One that is half as slow again as the best cannot win. Two such samples are no accident.
    const double limit = 1.5 * medians[result.winner];
    for (Index i = 0; i < count; ++i) {
      if (round >= 2 && samples[i].front() > limit) continue;
      samples[i].push_back(time(i));
      std::sort(samples[i].begin(), samples[i].end());
      medians[i] = samples[i][(samples[i].size() - 1) / 2];
    }
    result.winner = std::min_element(medians.begin(), medians.end()) - medians.begin();
  }
  if (medians[0] <= 1.02 * medians[result.winner]) result.winner = 0;
  return result;
}

}  // namespace detail

Schedule fastest(const std::vector<Schedule>& schedules, const Stream& stream,
                 detail::FunctionRef<void(Schedule)> run, Where where) {
  return detail::called_from(where, [&] {
    if (schedules.empty()) detail::refuse("fastest needs at least one schedule");
    Runtime& runtime = stream.runtime();
    const Event start(runtime, true);
    const Event stop(runtime, true);
    const auto time = [&](Index i) {
      // An untimed run loads the code, and keeps the GPU busy while the timed one is queued.
      run(schedules[i]);
      runtime.record(start.handle(), stream.handle());
      run(schedules[i]);
      runtime.record(stop.handle(), stream.handle());
      runtime.wait(stop.handle());
      return runtime.seconds_between(start.handle(), stop.handle());
    };
    return schedules[detail::race(schedules.size(), time).winner];
  });
}

}  // namespace layoutbench
