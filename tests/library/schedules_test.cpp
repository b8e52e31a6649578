// Naming, listing and choosing schedules. The conformance suite checks what they compute.
#include "support.hpp"

#include <layoutbench/schedules/move.cuh>

namespace layoutbench::testing {
namespace {

using Names = std::vector<std::string>;

Names names_of(const std::vector<Schedule>& schedules) {
  Names names;
  for (const Schedule schedule : schedules) names.push_back(schedule.name());
  return names;
}

using Schedules = OnModel;

TEST_F(Schedules, HaveNamesThatParse) {
  for (const Schedule schedule : all_schedules())
    EXPECT_EQ(Schedule::parse(schedule.name()), schedule);
  EXPECT_EQ(Schedule::parse("lanes-4").lane_count(), 4U);
  for (const char* wrong : {"lanes-3", "lanes", "Tiles", ""}) {
    EXPECT_TRUE(fails(Error::Kind::usage, "thread, lanes-2, ", [&] { Schedule::parse(wrong); }));
  }
}

TEST_F(Schedules, OneThatWouldBeWrongIsRefusedWithItsReason) {
  const Sliced<int> array(counting_rows({3, 1}), stream);
  const auto refused = [&](Schedule schedule, const std::string& words) {
    return fails(Error::Kind::usage, words, [&] { fill(schedule, array, 0, stream); });
  };
  EXPECT_TRUE(
      refused(Schedule::tiles, "for_each cannot run as tiles here: it needs contiguous rows"));
  EXPECT_TRUE(refused(Schedule::packets, "solid block"));
  EXPECT_TRUE(refused(Schedule::march, "does not serve this pattern"));
  EXPECT_TRUE(refused({Schedule::lanes, 3}, "2, 4, 8, 16 or 32"));
  EXPECT_EQ(downloaded(array, stream), counting_rows({3, 1}));
}

TEST_F(Schedules, TheHopelessAreLeftOutAndNoDefaultCollapsesOnSkew) {
  std::vector<Index> sizes(1000, 2);
  const Slab2<int> even(Shape(Level::from_sizes(sizes)), stream);
  EXPECT_EQ(names_of(schedules_for(Pattern::reduce_rows, even)),
            (Names{"thread", "lanes-2", "tiles"}));

  // All the rows of many planes are in one.
  std::vector<Index> planes(1000);
  planes[7] = sizes.size();
  const Slab3<int> crowded(Shape(Level::from_sizes(planes), Level::from_sizes(sizes)), stream);
  sizes[500] = 1'000'000;
  const Slab2<int> skewed(Shape(Level::from_sizes(sizes)), stream);
  for (const Pattern pattern : {Pattern::for_each, Pattern::reduce_rows, Pattern::for_rows}) {
    EXPECT_EQ(names_of(schedules_for(pattern, skewed)), Names{"tiles"});
    const Names names = names_of(schedules_for(pattern, crowded));
    EXPECT_EQ(std::ranges::count(names, "thread"), 0);
  }
  EXPECT_EQ(names_of(schedules_for(Pattern::reduce_planes, crowded)), Names{"bands"});

  const DenseColumns<int> wide(Shape::rectangle(3, 100'000), stream);
  for (const Pattern pattern : {Pattern::scan_rows, Pattern::update_rows}) {
    EXPECT_EQ(names_of(schedules_for(pattern, skewed)), Names{"tiles"});
    EXPECT_EQ(names_of(schedules_for(pattern, wide)), Names{"tiles"});
  }
}

/// A mapping of a user's, with the promises that it can make.
struct RowsMapping : MappingBase {
  static constexpr bool contiguous_rows = true;
  static constexpr bool always_solid = true;
  std::byte* values = nullptr;

  template <int Rank>
  std::byte* address(const Extents& extents, RowId id, Index column, Index element_bytes) const {
    return values + (extents.rows.begin(id.row) + column) * element_bytes;
  }
  std::byte* solid_block(const Extents&, Index) const { return values; }
};

TEST_F(Schedules, AUsersMappingGetsWhatItsPromisesAllow) {
  const Flat<int> array(Rows{{1, 2, 3}, {4}}, stream);
  const View<int, 2, RowsMapping> view{array.view().extents, {{}, array.view().mapping.values}};
  ASSERT_EQ(schedules_for(Pattern::for_each, view)[0], Schedule::packets);
  fill(view, 7, stream);
  EXPECT_EQ(downloaded(array, stream), (Rows{{7, 7, 7}, {7}}));
}

TEST_F(Schedules, TheFirstStaysFastestUnlessClearlyBeaten) {
  const auto winner = [&](std::vector<double> seconds) {
    const std::vector<Schedule> schedules{Schedule::tiles, Schedule::thread, Schedule::lines};
    bool is_first_run = true;
    return fastest(schedules, stream, [&](Schedule schedule) {
      // Loading a schedule's code must not count against it.
      if (schedule == Schedule::lines && std::exchange(is_first_run, false)) model.spend(100);
      model.spend(seconds[std::ranges::find(schedules, schedule) - schedules.begin()]);
    });
  };
  EXPECT_EQ(winner({1, 0.99, 2}), Schedule::tiles);
  EXPECT_EQ(winner({1, 0.97, 2}), Schedule::thread);
  EXPECT_EQ(winner({1, 0.9, 0.89}), Schedule::lines);
  EXPECT_TRUE(
      fails(Error::Kind::usage, "at least one", [&] { fastest({}, stream, [](Schedule) {}); }));
}

}  // namespace
}  // namespace layoutbench::testing
