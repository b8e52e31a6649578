#include "output/verdict.hpp"

#include <sstream>

#include "output/table.hpp"
#include "support.hpp"

namespace layoutbench::testing {
namespace {

using namespace bench;

/// All of the fixed cost is in the upload, which spreads by a tenth either way.
CaseResult result(const std::string& layout, double fixed, double launch) {
  return {layout,
          Variant::tuned,
          {{"alloc", {}, {0}},
           {"upload", {}, {0.8 * fixed, fixed, 1.2 * fixed}},
           {"first_touch", {}, {0}},
           {"kernel:spmv_scattered", {}, {1000}},
           {"warm:spmv_scattered", {}, {launch}},
           {"download", {}, {0}},
           {"free", {}, {0}}}};
}

WorkloadResult workload() {
  WorkloadResult all;
  all.info.payload_bytes = 1000;
  all.cases = {result("dear-once", 110, 0.5), result("winner", 10, 1), result("close", 11, 1),
               result("peer-fast", 1, 0.1), result("dear-each", 2, 5)};
  // Not common to all, so it does not rank.
  all.cases[1].phases.push_back({"warm:extra", {}, {1000}});
  return all;
}

TEST(Verdict, RanksLifeCyclesWithWarmLaunchesOfTheCommonKernels) {
  const WorkloadResult all = workload();
  const Verdict verdict = judge(all, 10).value();
  std::vector<std::pair<std::string, double>> ranking;
  ranking.reserve(verdict.ranking.size());
  for (const Standing& standing : verdict.ranking)
    ranking.emplace_back(standing.result->layout, standing.seconds);
  EXPECT_EQ(ranking, (decltype(ranking){
                         {"winner", 20}, {"close", 21}, {"dear-each", 52}, {"dear-once", 115}}));
  EXPECT_EQ(verdict.kernels, Names{"spmv_scattered"});
  ASSERT_EQ(verdict.ties.size(), 1U);
  EXPECT_EQ(verdict.ties[0]->layout, "close");
  EXPECT_EQ(verdict.kernel_winners.at("spmv_scattered")->layout, "dear-once");
}

TEST(Verdict, FindsWhereTheWinnerChanges) {
  const WorkloadResult all = workload();
  const auto even = judge(all, 10).value().break_even;
  ASSERT_EQ(even.size(), 2U);
  EXPECT_TRUE(even[0].result->layout == "dear-each" && even[0].launches == 2 &&
              !even[0].wins_above);
  EXPECT_TRUE(even[1].result->layout == "dear-once" && even[1].launches == 200 &&
              even[1].wins_above);
  EXPECT_EQ(judge(all, 201).value().ranking[0].result->layout, "dear-once");
}

TEST(Verdict, SaysItInThreeSentences) {
  const WorkloadResult all = workload();
  EXPECT_EQ(
      verdict_text(judge(all, 10).value(), all, {}),
      "winner (tuned) is the fastest: 20.0 s from alloc to free, with 10 launches of each kernel; "
      "close (tuned) ties with it. dear-each (tuned) takes 2.60 times as long; the slowest, "
      "dear-once (tuned), takes 5.75 times as long, 96% of it in upload. From 200 launches on, "
      "dear-once (tuned) would beat the winner.");
}

TEST(Verdict, WarnsOfDataThatIsTooSmall) {
  WorkloadResult all = workload();
  RunInfo run;
  run.device.cache_bytes = 50'000'000;
  EXPECT_TRUE(has(verdict_text(judge(all, 10).value(), all, run), "fits in the 50.0 MB L2 cache"));
  all.cases = {result("tiny", 1e-3, 3e-6)};
  EXPECT_TRUE(has(verdict_text(judge(all, 10).value(), all, run), "launch latency dominates"));
  all.info.payload_bytes = 0;
  EXPECT_TRUE(has(verdict_text(judge(all, 10).value(), all, run), "The data has no elements"));
}

TEST(Table, FitsAHundredColumnsAndKeepsAFileNameAsText) {
  WorkloadResult all = workload();
  all.info.scenario = std::string(150, 'n') + "\x1b[2J";
  RunInfo run;
  run.yardsticks = {1, 1, 1};
  run.warnings = {"Another process was using the GPU."};
  const std::string report = workload_report(run, all);
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100U) << line;
  EXPECT_TRUE(has(report, "n?[2J"));
  EXPECT_TRUE(has(report, "Warning: Another process"));
}

}  // namespace
}  // namespace layoutbench::testing
