// A full or a failing device, through the whole program.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "program/program.hpp"
#include "support.hpp"

namespace layoutbench::testing {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

class Faults : public DriverTest {
 protected:
  Faults() { fs::create_directory(folder); }
  ~Faults() override { fs::remove_all(folder); }

  int program(const char* kernel, const char* flag = "--seed=1", const char* shape = "9x0..9") {
    const std::vector<const char*> words = {"layoutbench", "--shape",   shape,  "--layouts",
                                            "flat",        "--kernels", kernel, "--profile",
                                            "--out",       out.c_str(), flag};
    return bench::run_program(static_cast<int>(words.size()), words.data(), catalogue, &model);
  }

  const fs::path folder =
      fs::temp_directory_path() / ("layoutbench-faults-" + std::to_string(getpid()));
  const fs::path out = folder / "result.json";
};

TEST_F(Faults, AWrongResultExitsWith1) {
  EXPECT_EQ(program("scale"), 0);
  EXPECT_EQ(program("lazy_sum"), 1);
  EXPECT_TRUE(has(text_of(out), "wrong result of lazy_sum"));
}

TEST_F(Faults, AStickyErrorSavesWhatThereIsAndKeepsTheEarlierFile) {
  ASSERT_EQ(program("scale"), 0);
  model.forget_calls();
  ASSERT_EQ(program("scale"), 0);
  const std::string earlier = text_of(out);

  // In the second of the two cases.
  model.fail_call(model.calls().size() - 25, StrictModel::Failure::sticky);
  EXPECT_EQ(program("scale"), 1);
  EXPECT_EQ(text_of(out), earlier);
  const std::string saved = text_of(folder / "result.partial.json");
  EXPECT_TRUE(has(saved, R"("partial":true)"));
  EXPECT_TRUE(has(saved, R"("phase":"kernel:scale")"));
  EXPECT_TRUE(has(saved, std::string(model.failed_call())));
  model.recover();
}

/// Two scenarios under --scenario all, of which one throws.
class ScenarioFaults : public Faults {
 protected:
  template <class Exception>
  int program_with(const Exception& exception, bool is_first = true) {
    const bench::Scenario broken{
        "broken", "", "", [exception](const bench::Context&) -> std::unique_ptr<bench::Workload> {
          throw exception;
        }};
    catalogue.scenarios = {is_first ? broken : matrix, is_first ? matrix : broken};
    fs::remove(out);
    return program("scale", "--scenario=all");
  }

  const bench::Scenario matrix = catalogue.scenarios.front();
};

TEST_F(ScenarioFaults, TheOthersGoOnAndTheExitCodeIsTheOneItGivesAlone) {
  for (const bool is_first : {true, false}) {
    const auto expect_saved = [&](const std::string& reason) {
      EXPECT_TRUE(has(text_of(out), R"({"name":"broken","reason":")" + reason));
      EXPECT_TRUE(has(text_of(out), "matrix/9x0..9/f32/rows/flat/tuned/kernel:scale"));
    };
    EXPECT_EQ(program_with(bench::BadInput("too large"), is_first), 2);
    expect_saved("too large");
    EXPECT_EQ(program_with(std::bad_alloc(), is_first), 2);
    expect_saved("the data does not fit");
    EXPECT_EQ(program_with(std::logic_error("a bug"), is_first), 1);
    expect_saved("a bug");
  }
}

TEST_F(ScenarioFaults, ADeviceFailureStopsTheOthers) {
  EXPECT_EQ(program_with(Error(Error::Kind::device, "lost")), 1);
  EXPECT_EQ(model.counts().allocations, 0U);
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(ScenarioFaults, WithNoResultAtAllTheEarlierFileIsKept) {
  ASSERT_EQ(program("scale"), 0);
  const std::string earlier = text_of(out);
  model.forget_calls();
  EXPECT_EQ(program("scale", "--scenario=all", "9xnine"), 2);
  EXPECT_TRUE(model.calls().empty());

  // Every case of the second is skipped: no kernel here is compiled for f64.
  const bench::Scenario fragments = catalogue.scenarios.at(1);
  catalogue.scenarios = {matrix, fragments};
  catalogue.scenarios[0].make = [](const bench::Context&) -> std::unique_ptr<bench::Workload> {
    throw bench::BadInput("too large");
  };
  EXPECT_EQ(program("scale", "--scenario=all"), 2);
  EXPECT_EQ(text_of(out), earlier);
}

TEST_F(Faults, ACaseThatDoesNotFitIsSkippedAndTheOthersGoOn) {
  settings.profile = true;
  settings.layouts = {"deep2", "flat"};
  settings.kernels = {"scale"};
  const bench::WorkloadResult workload = measure("20000x1").workloads.at(0);
  EXPECT_EQ(verified(workload), (Names{"flat/textbook", "flat/tuned"}));
  EXPECT_TRUE(
      has(reason_of(workload.skipped, "deep2/tuned"), "needs 10.5 MB of device memory, and "));
}

TEST_F(Faults, SoIsOneThatRunsOutOfMemoryOnTheWay) {
  settings.profile = true;
  settings.layouts = {"flat"};
  settings.kernels = {"row_sum"};
  // The offsets fit, and the sums no longer do.
  const bench::Results results = measure("700000x0");
  EXPECT_FALSE(results.run.partial);
  const std::string reason = reason_of(results.workloads.at(0).skipped, "flat/textbook");
  EXPECT_TRUE(has(reason, "2800000 bytes needed"));
  EXPECT_TRUE(has(reason, "of device memory was free"));
}

}  // namespace
}  // namespace layoutbench::testing
