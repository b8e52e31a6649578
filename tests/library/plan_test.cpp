// What the plan tells the choice of schedule about the rows' sizes.
#include "support.hpp"

namespace layoutbench::testing {
namespace {

class PlanOfRows : public OnModel {
 protected:
  /// `count` rows that repeat `pattern`.
  Extents extents_of(const std::vector<Index>& pattern, Index count) {
    std::vector<Index> sizes(count);
    for (Index i = 0; i < count; ++i) sizes[i] = pattern[i % pattern.size()];
    return Flat<char>(Shape(Level::from_sizes(sizes)), stream).view().extents;
  }

  Index bands_of(const std::vector<Index>& pattern, Index count, Index element_bytes = 4) {
    return detail::window_count(extents_of(pattern, count), element_bytes, true);
  }
};

TEST_F(PlanOfRows, HasTheirStatisticsWhetherOrNotItSamples) {
  for (const Index count : {64, 64'000}) {
    const detail::RowSizes sizes = extents_of({0, 2, 0, 6}, count).plan.sizes;
    EXPECT_EQ(sizes.warp_longest, 6);
    EXPECT_EQ(sizes.weighted, 5);
    EXPECT_EQ(sizes.empty_share, 0.5);
  }
  const detail::RowSizes equal = extents_of({9}, 100).plan.sizes;
  EXPECT_EQ(equal.warp_longest, 9);
  EXPECT_EQ(equal.weighted, 9);
  EXPECT_EQ(equal.empty_share, 0);
}

TEST_F(PlanOfRows, CountsALongRowOnlyInItsOwnWarp) {
  std::vector<Index> pattern(128, 1);
  pattern[40] = 101;
  EXPECT_EQ(extents_of(pattern, 1280).plan.sizes.warp_longest, 26);
}

TEST_F(PlanOfRows, GivesBandsOnlyWhereTheTextbookKeepsInStep) {
  EXPECT_EQ(bands_of({72}, 90'000), 2U);
  EXPECT_EQ(bands_of({0, 150}, 110'000), 3U);
  EXPECT_EQ(bands_of({130}, 65'000, 8), 3U);
  EXPECT_EQ(bands_of({127}, 131'072), 3U);
  EXPECT_EQ(bands_of({72}, 131'072), 0U);
  EXPECT_EQ(bands_of({72}, 20'000), 0U);
  EXPECT_EQ(bands_of({72}, 150'000), 0U);
  EXPECT_EQ(bands_of({72}, 90'000, 8), 0U);
  EXPECT_EQ(bands_of({40, 60, 80, 140}, 90'000), 0U);
  EXPECT_EQ(bands_of({0, 0, 0, 0, 0, 150}, 240'000), 0U);
  EXPECT_EQ(bands_of({0}, 90'000), 0U);
}

TEST_F(PlanOfRows, LeavesShortRowsAmongEmptyOnesToTheTextbook) {
  EXPECT_TRUE(detail::has_short_gapped_rows(extents_of({0, 70}, 130'000), 4));
  EXPECT_FALSE(detail::has_short_gapped_rows(extents_of({0, 64}, 130'000), 4));
  EXPECT_FALSE(detail::has_short_gapped_rows(extents_of({0, 150}, 130'000), 4));
  EXPECT_FALSE(detail::has_short_gapped_rows(extents_of({70}, 100'000), 4));
}

}  // namespace
}  // namespace layoutbench::testing
