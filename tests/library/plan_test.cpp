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

  /// `count` rows of `usual` elements, but for one of `longest` in every `period`.
  Extents with_outliers(Index usual, Index longest, Index period, Index count) {
    std::vector<Index> pattern(period, usual);
    pattern[7] = longest;
    return extents_of(pattern, count);
  }

  /// The same rows behind a `T***`, in planes of 0 to `most` of them.
  static Extents in_planes(Extents extents, Index most) {
    extents.planes.uniform = false;
    extents.planes.max_size = most;
    extents.planes.count = 2 * extents.rows.count / most;
    return extents;
  }

  bool is_abreast(const std::vector<Index>& pattern, Index count, Index element_bytes = 4) {
    return detail::suits_abreast(extents_of(pattern, count), element_bytes, true);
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

TEST_F(PlanOfRows, TakesRowsAbreastOnlyWhereTheTextbookKeepsInStep) {
  EXPECT_TRUE(is_abreast({72}, 90'000));
  EXPECT_TRUE(is_abreast({0, 150}, 110'000));
  EXPECT_TRUE(is_abreast({0, 0, 0, 0, 220}, 125'000));
  EXPECT_TRUE(is_abreast({130}, 65'000, 8));
  EXPECT_TRUE(is_abreast({0, 500}, 135'000, 8));
  EXPECT_FALSE(is_abreast({0, 150}, 135'000, 8));
  EXPECT_TRUE(is_abreast({599}, 35'000));
  EXPECT_FALSE(is_abreast({600}, 35'000));
  EXPECT_TRUE(is_abreast({599, 600}, 35'000));
  EXPECT_TRUE(is_abreast({127}, 131'072));
  EXPECT_FALSE(is_abreast({72}, 131'072));
  EXPECT_FALSE(is_abreast({72}, 20'000));
  EXPECT_FALSE(is_abreast({72}, 150'000));
  EXPECT_FALSE(is_abreast({72}, 90'000, 8));
  EXPECT_FALSE(is_abreast({40, 60, 80, 140}, 90'000));
  EXPECT_FALSE(is_abreast({0, 0, 0, 0, 0, 150}, 240'000));
  EXPECT_FALSE(is_abreast({0}, 90'000));
}

TEST_F(PlanOfRows, CountsRowsAsShortDespiteAFewThatEndInTime) {
  const auto with_one_of = [&](Index longest, Index count) {
    return detail::has_mostly_short_rows(with_outliers(4, longest, 10'000, count), 4);
  };
  EXPECT_TRUE(with_one_of(150, 100'000));
  EXPECT_FALSE(with_one_of(250, 100'000));
  EXPECT_TRUE(with_one_of(250, 2'000'000));
  EXPECT_FALSE(detail::has_mostly_short_rows(extents_of({0, 0, 0, 0, 0, 0, 0, 60}, 100'000), 4));
}

TEST_F(PlanOfRows, LeavesAFewLongerRowsBehindPointersToTheTextbook) {
  const auto is_plain = [](const Extents& extents, Index element_bytes, bool zipped) {
    return detail::has_plain_separate_rows(extents, element_bytes, 2, zipped);
  };
  const Extents large = with_outliers(5, 100, 128, 6'000'000);
  EXPECT_TRUE(is_plain(large, 4, true));
  EXPECT_FALSE(is_plain(large, 8, true));
  EXPECT_FALSE(is_plain(large, 4, false));
  EXPECT_FALSE(is_plain(with_outliers(5, 100, 128, 3'000'000), 4, true));
  EXPECT_TRUE(is_plain(with_outliers(5, 70, 128, 1'000'000), 4, false));
  EXPECT_TRUE(is_plain(with_outliers(13, 110, 512, 2'600'000), 4, false));
  EXPECT_FALSE(is_plain(with_outliers(5, 70, 128, 500'000), 8, false));
  EXPECT_FALSE(is_plain(with_outliers(5, 70, 32, 3'000'000), 4, false));
}

TEST_F(PlanOfRows, LeavesASmallArrayOfMiddlingRowsAmongEmptyOnesToTheTextbook) {
  const auto is_plain = [this](Index size, Index count) {
    return detail::has_plain_separate_rows(extents_of({0, size, size}, count), 4, 2, false);
  };
  EXPECT_TRUE(is_plain(41, 165'000));
  EXPECT_FALSE(is_plain(41, 250'000));
  EXPECT_FALSE(is_plain(61, 110'000));
  EXPECT_FALSE(is_plain(32, 210'000));
}

TEST_F(PlanOfRows, GivesNoLanesToAWideZipOfTinyRowsInPlanesIfSomeAreEmpty) {
  const Extents gapped = extents_of({0, 1, 2, 3, 4}, 2'000'000);
  EXPECT_FALSE(detail::suits_lanes(gapped, 8, 3, true));
  EXPECT_TRUE(detail::has_plain_pitched_rows(gapped, 8));
  EXPECT_TRUE(detail::suits_lanes(gapped, 8, 3, false));
  EXPECT_TRUE(detail::suits_lanes(gapped, 8, 2, true));
  EXPECT_TRUE(detail::suits_lanes(gapped, 4, 3, true));
  EXPECT_TRUE(detail::suits_lanes(extents_of({1, 2, 3}, 2'000'000), 8, 3, true));
}

TEST_F(PlanOfRows, LeavesAZipOfShortRowsInTinyPlanesToTheTextbook) {
  const auto is_plain = [this](Index size, Index count, Index most) {
    return detail::has_short_searched_rows(in_planes(extents_of({size}, count), most), 4);
  };
  EXPECT_TRUE(is_plain(55, 100'000, 1));
  EXPECT_TRUE(is_plain(70, 100'000, 2));
  EXPECT_TRUE(is_plain(48, 97'000, 1));
  EXPECT_FALSE(is_plain(40, 120'000, 1));
  EXPECT_FALSE(is_plain(55, 100'000, 8));
  EXPECT_FALSE(is_plain(80, 100'000, 1));
  EXPECT_FALSE(is_plain(55, 125'000, 1));
  EXPECT_FALSE(is_plain(70, 60'000, 1));
  for (const Index size : {63, 92})
    EXPECT_TRUE(
        detail::has_short_searched_rows(in_planes(extents_of({0, size, size}, 125'000), 2), 4));
  EXPECT_FALSE(detail::has_short_searched_rows(extents_of({55}, 100'000), 4));
}

TEST_F(PlanOfRows, TakesASolidBlockOfUnequalPlanesAbreastOnlyIfTheyAreTiny) {
  const Extents rows = extents_of({120}, 65'000);
  EXPECT_TRUE(detail::suits_abreast(in_planes(rows, 1), 4, true));
  EXPECT_FALSE(detail::suits_abreast(in_planes(rows, 3), 4, true));
  EXPECT_FALSE(detail::suits_abreast(in_planes(rows, 1), 8, true));
  EXPECT_FALSE(detail::suits_abreast(in_planes(extents_of({55}, 100'000), 1), 4, true));
}

TEST_F(PlanOfRows, LeavesTinyPlanesOfShortRowsToTheTextbook) {
  const auto is_plain = [](const Extents& rows, Index most, bool zipped) {
    return detail::has_plain_separate_rows(in_planes(rows, most), 4, 3, zipped);
  };
  const Extents pairs = extents_of({2}, 8'000'000);
  EXPECT_TRUE(is_plain(pairs, 2, false));
  EXPECT_FALSE(is_plain(pairs, 40, false));
  const Extents tiny = extents_of({1, 3}, 8'000'000);
  EXPECT_TRUE(is_plain(tiny, 5, false));
  EXPECT_FALSE(is_plain(tiny, 40, false));
  const Extents equal = extents_of({7}, 2'000'000);
  EXPECT_TRUE(is_plain(equal, 8, false));
  EXPECT_FALSE(is_plain(equal, 8, true));
  EXPECT_TRUE(is_plain(equal, 2, true));
  EXPECT_TRUE(is_plain(extents_of({0, 28, 14}, 450'000), 3, false));
  EXPECT_TRUE(
      detail::has_plain_separate_rows(in_planes(extents_of({21}, 190'000), 8), 8, 3, false));
  const Extents longer = extents_of({55}, 200'000);
  EXPECT_TRUE(is_plain(longer, 2, false));
  EXPECT_FALSE(is_plain(longer, 3, false));
  EXPECT_FALSE(is_plain(longer, 2, true));
  EXPECT_TRUE(is_plain(extents_of({65}, 89'000), 1, false));
  EXPECT_TRUE(is_plain(extents_of({0, 75}, 150'000), 2, false));
  EXPECT_FALSE(is_plain(extents_of({65}, 200'000), 1, false));
  EXPECT_FALSE(is_plain(extents_of({48}, 200'000), 2, false));
}

TEST_F(PlanOfRows, LeavesAWideZipOfTinyPlanesToTheTextbookInASmallArray) {
  const auto is_plain = [this](Index size, Index count) {
    return detail::has_plain_separate_rows(in_planes(extents_of({size}, count), 2), 8, 3, true);
  };
  EXPECT_TRUE(is_plain(12, 430'000));
  EXPECT_FALSE(is_plain(12, 600'000));
  EXPECT_FALSE(is_plain(22, 230'000));
}

TEST_F(PlanOfRows, UpdatesTinyPlanesOfTinyRowsPlainly) {
  EXPECT_TRUE(detail::has_tiny_rows(in_planes(extents_of({2, 5}, 1000), 4), 1));
  EXPECT_FALSE(detail::has_tiny_rows(in_planes(extents_of({2, 5}, 1000), 4), 4));
  EXPECT_TRUE(detail::has_tiny_rows(in_planes(extents_of({0, 4}, 1000), 2), 4));
  EXPECT_FALSE(detail::has_tiny_rows(in_planes(extents_of({4}, 1000), 4), 4));
}

TEST_F(PlanOfRows, TakesRowsOfUnequalPlanesAbreastOnlyBehindPointers) {
  const Extents extents = in_planes(extents_of({270}, 140'000), 12);
  EXPECT_TRUE(detail::suits_abreast(extents, 4, false));
  EXPECT_FALSE(detail::suits_abreast(extents, 4, true));
}

TEST_F(PlanOfRows, SharesInterleavedRowsWhoseLastWaveWouldIdle) {
  EXPECT_TRUE(detail::has_idle_last_wave(with_outliers(0, 2000, 128, 360'000), 4, true));
  EXPECT_FALSE(detail::has_idle_last_wave(with_outliers(0, 2000, 128, 500'000), 4, true));
  const Extents half_idle = with_outliers(0, 2000, 64, 280'000);
  EXPECT_TRUE(detail::has_idle_last_wave(half_idle, 8, false));
  EXPECT_FALSE(detail::has_idle_last_wave(half_idle, 4, false));
  EXPECT_TRUE(detail::has_many_even_lines(with_outliers(2, 464, 128, 400'000), 8, false));
  EXPECT_FALSE(detail::has_many_even_lines(with_outliers(2, 2000, 128, 400'000), 8, false));
}

TEST_F(PlanOfRows, UpdatesInterleavedRowsPlainlyIfFewDiffer) {
  EXPECT_TRUE(detail::has_plain_lines(with_outliers(2, 9, 128, 12'800), 4, false));
  EXPECT_FALSE(detail::has_plain_lines(extents_of({0, 4}, 12'800), 4, false));
  const Extents rarely_long = with_outliers(2, 200, 100'003, 2'000'000);
  EXPECT_TRUE(detail::has_plain_lines(rarely_long, 4, true));
  EXPECT_FALSE(detail::has_plain_lines(rarely_long, 4, false));
}

TEST_F(PlanOfRows, LeavesOneWaveOfNearlyEvenInterleavedRowsToTheTextbook) {
  // One long row in each warp, of 200 elements in every third and `other` in the rest.
  const auto is_plain = [&](Index other, Index count, Index element_bytes) {
    std::vector<Index> pattern(96, 0);
    pattern[0] = 200;
    pattern[32] = pattern[64] = other;
    return detail::has_many_even_lines(extents_of(pattern, count), element_bytes, true);
  };
  EXPECT_TRUE(is_plain(70, 230'000, 4));
  EXPECT_FALSE(is_plain(70, 230'000, 8));
  EXPECT_TRUE(is_plain(150, 230'000, 8));
  EXPECT_FALSE(is_plain(20, 230'000, 4));
  EXPECT_FALSE(is_plain(70, 300'000, 4));
}

TEST_F(PlanOfRows, LeavesShortRowsAmongEmptyOnesToTheTextbook) {
  EXPECT_TRUE(detail::has_short_gapped_rows(extents_of({0, 70}, 130'000), 4));
  EXPECT_FALSE(detail::has_short_gapped_rows(extents_of({0, 64}, 130'000), 4));
  EXPECT_FALSE(detail::has_short_gapped_rows(extents_of({0, 150}, 130'000), 4));
  EXPECT_FALSE(detail::has_short_gapped_rows(extents_of({70}, 100'000), 4));
}

TEST_F(PlanOfRows, LeavesASmallArrayOfShorterRowsToTheTextbook) {
  EXPECT_TRUE(detail::has_few_window_rows(extents_of({0, 56, 56}, 128'000), 4, true));
  EXPECT_TRUE(detail::has_few_window_rows(extents_of({49}, 96'000), 4, true));
  EXPECT_FALSE(detail::has_few_window_rows(extents_of({48}, 96'000), 4, true));
  EXPECT_FALSE(detail::has_few_window_rows(extents_of({0, 56, 56}, 190'000), 4, true));
  EXPECT_FALSE(detail::has_few_window_rows(extents_of({49}, 150'000), 4, true));
  const Extents gapped = extents_of({0, 58, 58, 58, 58, 58}, 95'000);
  EXPECT_TRUE(detail::has_few_window_rows(in_planes(gapped, 1), 4, false));
  EXPECT_FALSE(detail::has_few_window_rows(in_planes(gapped, 1), 4, true));
  EXPECT_FALSE(detail::has_few_window_rows(in_planes(gapped, 8), 4, false));
}

}  // namespace
}  // namespace layoutbench::testing
