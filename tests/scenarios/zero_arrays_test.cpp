#include "scenarios/existing_arrays.hpp"
#include "scenarios/scenarios.hpp"
#include "support.hpp"

namespace layoutbench::testing {
namespace {

using namespace bench;

const Names all_three{"memset-each/textbook", "borrowed/textbook", "borrowed/tuned"};

class ZeroArraysTest : public ScenarioTest {};

TEST_F(ZeroArraysTest, OnlyThePointerTableIsCharged) {
  const WorkloadResult result = run("zero-arrays", "20x5000");
  ASSERT_EQ(verified(result), all_three);
  for (const CaseResult& one : result.cases) {
    const Index tables = one.layout == "borrowed" ? 1 : 0;
    EXPECT_EQ(one.footprint.calls.allocations, tables);
    EXPECT_EQ(one.footprint.calls.copied_bytes, tables * 160);
    EXPECT_EQ(one.phase("upload")->traffic.index_bytes, tables * 160);
    EXPECT_EQ(one.phase("kernel:fill")->traffic.payload_bytes, 400'000U);
    for (const char* phase : {"upload", "first_touch", "download"}) {
      EXPECT_EQ(one.phase(phase)->traffic.payload_bytes, 0U);
    }
  }
}

TEST_F(ZeroArraysTest, WorksOnAStreamOfItsOwn) {
  run("zero-arrays", "5x333");
  Index memsets = 0;
  Index kernels = 0;
  for (const StrictModel::Call& call : model.calls()) {
    if (call.stream == nullptr) continue;
    memsets += call.name == "cudaMemsetAsync" && call.bytes == 333 * sizeof(float) ? 1 : 0;
    kernels += call.name == "clear_array_per_block_row" ? 1 : 0;
  }
  // The driver launches three times.
  EXPECT_EQ(memsets, 15U);
  EXPECT_EQ(kernels, 3U);
}

TEST_F(ZeroArraysTest, TakesRaggedAndEmptyArraysOnBothBackEnds) {
  for (const char* shape : {"60x0..700", "200xgiant:0..64", "3x4x0..9", "5x0"}) {
    EXPECT_EQ(verified(run("zero-arrays", shape)), all_three) << shape;
  }
  EXPECT_EQ(verified(run_all("zero-arrays", "60x0..700", host_runtime()).workloads.at(0)),
            all_three);
}

class ManyZeroArraysTest : public ScenarioTest {
 protected:
  ManyZeroArraysTest() : ScenarioTest(Index{64} << 20) {}
};

TEST_F(ManyZeroArraysTest, PassesTheGridsLimitOf65535) {
  EXPECT_EQ(verified(run("zero-arrays", "65540x2")), all_three);
}

TEST_F(ZeroArraysTest, OneElementThatIsMissedShows) {
  const ExistingArrays arrays(Shape::rectangle(3, 100), model);
  const auto clear = [&](Index array, Index count) {
    model.set_bytes(arrays.pointers()[array], 0, count * sizeof(float), arrays.stream().handle());
  };
  arrays.poison();
  arrays.verify_poisoned();
  clear(0, 100);
  clear(1, 100);
  clear(2, 99);
  EXPECT_TRUE(throws<WrongResult>("row 2, column 99", [&] { arrays.verify_zero(); }));
  EXPECT_TRUE(throws<WrongResult>("row 0, column 0", [&] { arrays.verify_poisoned(); }));
  clear(2, 100);
  arrays.verify_zero();
}

TEST_F(ZeroArraysTest, ACaseCannotPassOnAnEarlierLaunch) {
  settings.shape = "4x50";
  const Context context{settings, model, catalogue};
  const auto workload = zero_arrays_scenario().make(context);
  for (const CasePlan& plan : workload->cases()) {
    const auto one = plan.make();
    one->alloc();
    one->upload();
    const auto fill = one->kernel("fill");
    EXPECT_EQ(fill->can_queue_blocked(), plan.layout == "borrowed");
    fill->launch();
    fill->verify();
    fill->poison();
    EXPECT_TRUE(throws<WrongResult>("should be 0", [&] { fill->verify(); }));
  }
}

TEST_F(ZeroArraysTest, APrefixClearsTheFirstArraysWhereTheyAre) {
  settings.shape = "100x50";
  const auto whole = zero_arrays_scenario().make({settings, model, catalogue});
  EXPECT_EQ(whole->prefix(0.001), nullptr);
  const Index allocations = model.counts().allocations;
  const auto prefix = whole->prefix(0.2);
  // The checks' table of pointers, and no arrays.
  EXPECT_EQ(model.counts().allocations, allocations + 1);
  EXPECT_EQ(prefix->info().name(), "zero-arrays:first-16-rows/16x50/f32/rows");
  EXPECT_EQ(prefix->info().prefix_of, "zero-arrays/100x50/f32/rows");
  for (const CasePlan& plan : prefix->cases()) {
    const auto one = plan.make();
    one->alloc();
    one->upload();
    const auto fill = one->kernel("fill");
    fill->poison();
    fill->launch();
    fill->verify();
    EXPECT_EQ(fill->traffic().payload_bytes, 3200U);
  }
}

TEST_F(ZeroArraysTest, RunsAsAPrefixWhenTheBudgetIsTooSmall) {
  settings.scenario = "zero-arrays";
  settings.shape = "1024x8192";
  settings.filter = "borrowed/tuned";
  settings.repetitions = 1;
  const auto run_within = [&](double seconds) {
    settings.budget_seconds = seconds;
    return run_benchmarks({settings, host_runtime(), catalogue}).workloads;
  };
  // Whatever the machine's speed, a falling budget comes to one that the whole does not fit.
  std::vector<WorkloadResult> workloads = run_within(1);
  while (!workloads.at(0).cases.empty()) workloads = run_within(settings.budget_seconds / 2);
  ASSERT_EQ(workloads.size(), 2U);
  EXPECT_EQ(workloads[1].info.prefix_of, "zero-arrays/1024x8192/f32/rows");
  EXPECT_EQ(verified(workloads[1]), Names{"borrowed/tuned"});
}

TEST_F(ZeroArraysTest, IsSkippedWithoutItsKernel) {
  settings.kernels = {"row_sum"};
  const WorkloadResult result = run("zero-arrays", "4x50");
  EXPECT_EQ(verified(result), Names{});
  EXPECT_EQ(result.skipped.size(), 3U);
}

TEST_F(ZeroArraysTest, RefusesWhatItCannotHoldBeforeAllocating) {
  EXPECT_TRUE(throws<BadInput>("at most 1048576 arrays", [&] { run("zero-arrays", "1048577x1"); }));
  EXPECT_TRUE(throws<BadInput>("of device memory", [&] { run("zero-arrays"); }));
  settings.type = ElementType::f64;
  EXPECT_TRUE(throws<BadInput>("--type f64", [&] { run("zero-arrays", "4x50"); }));
  EXPECT_EQ(model.counts().allocations, 0U);
}

}  // namespace
}  // namespace layoutbench::testing
