// The survey's random shapes, and what it verifies.
#include <chrono>
#include <set>
#include <thread>
#include <tuple>

#include "inputs/inputs.hpp"
#include "support.hpp"
#include "survey/pairs.hpp"
#include "survey/random_data.hpp"
#include "survey/sources.hpp"

namespace layoutbench::testing {
namespace {

TEST(RandomData, IsValidVariedAndOfTheSizeAskedFor) {
  constexpr Index least_bytes = 1 << 17;
  std::set<std::tuple<int, bool>> kinds;
  std::set<bench::ElementType> types;
  int in_range = 0;
  for (Index i = 0; i < 200; ++i) {
    const auto [spec, type] = bench::random_data(1, i, least_bytes);
    const Shape shape = bench::generate_shape(spec, 1, type == bench::ElementType::character);
    kinds.insert({shape.rank(), shape.is_rectangular()});
    types.insert(type);
    const Index bytes = shape.element_count() * bench::bytes_of(type);
    in_range += bytes >= least_bytes * 9 / 10 && bytes <= least_bytes * 18 ? 1 : 0;
  }
  EXPECT_EQ(kinds.size(), 4U);
  EXPECT_EQ(types.size(), bench::element_type_names.size());
  // A few large planes or rare long rows can miss a size as small as this.
  EXPECT_GE(in_range, 180);
}

TEST(RandomData, DependsOnTheSeed) {
  EXPECT_EQ(bench::random_data(1, 0, 1 << 20).shape, bench::random_data(1, 0, 1 << 20).shape);
  EXPECT_NE(bench::random_data(1, 0, 1 << 20).shape, bench::random_data(2, 0, 1 << 20).shape);
}

class Survey : public DriverTest {
 protected:
  Survey() { settings.layouts = {"flat", "deep3"}; }

  Names measured(const Names& kernels, const std::string& spec = "40x0..30") {
    std::erase_if(catalogue.kernels, [&](const bench::KernelEntry& entry) {
      return !bench::contains(kernels, entry.info.name);
    });
    const bench::HostData data = bench::generated_source(bench::parse_data(spec)).make(1);
    bench::KernelTimer timer(*runtime);
    Names names;
    for (const bench::KernelPair& pair :
         measure_pairs({settings, *runtime, catalogue}, data, timer, most_array_bytes))
      names.push_back(pair.layout + "/" + pair.kernel);
    return names;
  }

  /// `fill` on `flat` then calls `before` first, and does nothing if that returns false.
  void guard_fill(bool (*before)(Variant)) {
    static bool (*guard)(Variant) = nullptr;
    guard = before;
    for (bench::KernelEntry& entry : catalogue.kernels) {
      if (entry.info.name != "fill") continue;
      static decltype(bench::CompiledKernel::launch) real = nullptr;
      real = entry.compiled.front().launch;
      entry.compiled.front().launch = [](bench::Kernel& kernel, const bench::Subject& subject) {
        if (guard(subject.variant)) real(kernel, subject);
      };
    }
  }

  Runtime* runtime = &model;
  Index most_array_bytes = Index{1} << 20;
};

TEST_F(Survey, TakesTheLayoutsThatHoldTheData) {
  EXPECT_EQ(measured({"first_touch", "fill", "scale", "row_sum"}),
            (Names{"flat/fill", "flat/scale", "flat/row_sum"}));
}

TEST_F(Survey, LeavesOutAnArrayThatIsTooLarge) {
  most_array_bytes = 4000;
  EXPECT_EQ(measured({"fill"}, "10x90"), Names{"flat/fill"});
  EXPECT_EQ(measured({"fill"}, "10x110"), Names{});
}

TEST_F(Survey, TakesOneSampleOfASlowKernel) {
  static int launches = 0;
  launches = 0;
  guard_fill([](Variant) {
    std::this_thread::sleep_for(std::chrono::milliseconds(130));
    return ++launches > 0;
  });
  runtime = &host_runtime();
  measured({"fill"});
  // Of each variant, one that is verified and one that is timed.
  EXPECT_EQ(launches, 4);
}

TEST_F(Survey, VerifiesTheTextbook) {
  guard_fill([](Variant variant) { return variant != Variant::textbook; });
  EXPECT_TRUE(throws<bench::WrongResult>("fill on flat/textbook", [&] { measured({"fill"}); }));
}

TEST_F(Survey, DoesNotPassTunedCodeOnWhatTheTextbookWrote) {
  guard_fill([](Variant variant) { return variant != Variant::tuned; });
  EXPECT_TRUE(throws<bench::WrongResult>("fill on flat/tuned", [&] { measured({"fill"}); }));
}

}  // namespace
}  // namespace layoutbench::testing
