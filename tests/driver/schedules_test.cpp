// The trial that settles a tuned kernel's schedule.
#include <map>

#include "output/json.hpp"
#include "output/report.hpp"
#include "support.hpp"
#include "timing/schedule_trial.hpp"

namespace layoutbench::testing {
namespace {

/// Offers `tiles` by default, then `thread`, `lanes-4` and `lanes-8`.
struct Trial : ::testing::Test, bench::KernelRun {
  void poison() override {}
  void launch() override {
    choice.offered.clear();
    for (const char* name : {"tiles", "thread", "lanes-4", "lanes-8"})
      choice.offered.push_back(Schedule::parse(name));
    choice.ran = choice.wanted.value_or(choice.offered[0]);
  }
  void verify() override {
    if (choice.ran->name() == wrong) throw bench::WrongResult("row 3");
  }
  bench::Traffic traffic() const override { return {}; }
  bench::ScheduleChoice* schedule_choice() override { return &choice; }

  std::string chosen(std::map<std::string, double> seconds, const Names& asked = {}) {
    choice = {};
    const auto time = [&] {
      launch();
      ++timed[choice.ran->name()];
      return seconds.try_emplace(choice.ran->name(), 1000).first->second;
    };
    std::string names;
    for (const auto& trial : bench::try_schedules("k", *this, asked, [&] { launch(); }, time))
      names += trial.is_chosen ? trial.schedule : "";
    return names;
  }

  bench::ScheduleChoice choice;
  std::string wrong;
  std::map<std::string, int> timed;
};

TEST_F(Trial, TheDefaultStaysUnlessBeatenByMoreThanTwoPercent) {
  EXPECT_EQ(chosen({{"tiles", 101.9}, {"lanes-4", 100}}), "tiles");
  EXPECT_EQ(chosen({{"tiles", 102.1}, {"lanes-4", 100}, {"thread", 101}}), "lanes-4");
}

TEST_F(Trial, AHopelessScheduleIsDroppedEarly) {
  chosen({{"tiles", 100}, {"lanes-4", 110}});
  EXPECT_EQ(timed["tiles"], timed["lanes-4"]);
  EXPECT_LT(timed["thread"], timed["tiles"]);
}

TEST_F(Trial, TheFlagLimitsTheChoiceWhereItApplies) {
  const std::map<std::string, double> seconds = {{"tiles", 1}, {"thread", 2}, {"lanes-8", 3}};
  EXPECT_EQ(chosen(seconds, {"lanes-4", "thread"}), "thread");
  EXPECT_EQ(chosen(seconds, {"lanes"}), "lanes-8");
  EXPECT_EQ(chosen(seconds, {"lines"}), "tiles");
}

TEST_F(Trial, AWrongScheduleIsNamedThoughItWouldNotBeChosen) {
  wrong = "lanes-8";
  EXPECT_TRUE(throws<bench::WrongResult>("k with the schedule lanes-8: row 3",
                                         [&] { chosen({{"tiles", 1}}); }));
}

class Schedules : public DriverTest {
 protected:
  Schedules() {
    settings.layouts = {"flat"};
    settings.kernels = {"row_sum"};
    settings.repetitions = 2;
  }
};

TEST_F(Schedules, TheChosenOneIsNamedEverywhere) {
  settings.details = true;
  settings.schedules = {"lanes-4", "lanes-8"};
  const bench::Results results = measure("40x0..30");
  const bench::WorkloadResult& workload = results.workloads.at(0);
  EXPECT_TRUE(workload.cases.at(0).trials.empty());
  const bench::CaseResult& tuned = workload.cases.at(1);
  ASSERT_EQ(tuned.trials.size(), 2U);
  // The model's clock gives all the same time, so the first is chosen.
  EXPECT_EQ(tuned.phase("kernel:row_sum")->schedule, "lanes-4");
  EXPECT_TRUE(has(workload_report(results.run, workload), "lanes-4"));
  const std::string json = result_json(results);
  EXPECT_TRUE(has(json, R"("verified":true,"schedule":"lanes-4")"));
  EXPECT_TRUE(has(json, R"("schedule":"lanes-8","seconds":0.001,"default":false,"chosen":false)"));
}

TEST_F(Schedules, AreTriedOnlyInTheFirstSample) {
  settings.variants = {Variant::tuned};
  const auto timings_with = [&](int samples) {
    settings.repetitions = samples;
    model.forget_calls();
    const Index of_yardsticks = 3 * measure("40x0..30").run.yardsticks.copy.size();
    return model.count_of("cudaEventElapsedTime") - of_yardsticks;
  };
  settings.budget_seconds = 1e6;
  // A first touch after each of two uploads, and the cold and the warm launch.
  EXPECT_EQ(timings_with(2), timings_with(1) + 4);
}

TEST_F(Schedules, WithoutTheFlagTheDefaultIsAmongThem) {
  const auto trials = measure("40x0..30").workloads.at(0).cases.at(1).trials;
  ASSERT_GT(trials.size(), 2U);
  EXPECT_TRUE(trials[0].is_default && trials[0].is_chosen);
}

TEST_F(Schedules, AnUnknownNameIsRefused) {
  settings.schedules = {"lane"};
  EXPECT_TRUE(throws<bench::BadInput>("no schedule 'lane'", [&] { measure("4x3"); }));
}

}  // namespace
}  // namespace layoutbench::testing
