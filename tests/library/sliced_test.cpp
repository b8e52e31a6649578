// Where sliced rows lie, and updates of them, whose sectors are partly padding.
#include <random>

#include "support.hpp"

namespace layoutbench::testing {
namespace {

class SlicedRows : public OnModel {
 protected:
  /// A block with no slice of more than three columns, padding and all.
  std::vector<int> block_of(const Sliced<int>& array) {
    return read(array.values(), 3 * SlicedMapping::slice_rows);
  }

  template <class ArrayType>
  void check_updates();
};

template <class ArrayType>
void SlicedRows::check_updates() {
  for (const Index outlier : {0, 130, 4096, 4097}) {
    std::mt19937 random(outlier);
    std::vector<Index> sizes(1001);
    for (Index& size : sizes) size = random() % 8 == 0 ? random() % 40 : random() % 2;
    // The rows beside it must not take its elements for padding.
    sizes[500] = 39;
    sizes[501] = outlier;
    Rows rows = counting_rows(sizes);
    const ArrayType array(rows, stream);
    const Dense<int> calls(Rows{{0}}, stream);
    const auto negate = [count = calls.values()](int& element) {
      element = -element;
      ++*count;
    };
    for_each(array, negate, stream);

    for (std::vector<int>& row : rows) std::ranges::transform(row, row.begin(), std::negate<>{});
    EXPECT_EQ(downloaded(array, stream), rows) << outlier;
    EXPECT_EQ(downloaded(calls, stream)[0][0], array.shape().element_count()) << outlier;
  }
}

TEST_F(SlicedRows, AnUpdateReachesEachElementOnceAndNoPadding) {
  check_updates<Sliced<int>>();
  check_updates<SlicedSorted<int>>();
}

TEST_F(SlicedRows, SortingStoresTheLongestRowsFirstAndEqualOnesInOrder) {
  const SlicedSorted<int> array(Rows{{1}, {2, 3}, {}, {4}, {5, 6, 7}}, stream);
  const std::vector<int> block = read(array.values(), 3 * SlicedMapping::slice_rows);
  EXPECT_EQ(std::vector(&block[0], &block[4]), (std::vector{5, 2, 1, 4}));
  EXPECT_EQ(std::vector(&block[32], &block[34]), (std::vector{6, 3}));
  EXPECT_EQ(block[64], 7);

  const Buffer order(Memory::device, 5 * sizeof(Index), stream);
  const auto list = +[](View<int, 2, SlicedMapping> view, Index* out) {
    if (threadIdx.x < view.rows()) out[threadIdx.x] = view.stored_row(threadIdx.x);
  };
  detail::launch("list", list, 1, stream, array.view(), order.data<Index>());
  EXPECT_EQ(read(order.data<Index>(), 5), (std::vector<Index>{4, 1, 0, 3, 2}));
}

TEST_F(SlicedRows, SortingPadsOneSliceOfEachWindowToItsOutliers) {
  // A window and a half, of rows of 1, with 12 rows of 100 far apart.
  constexpr Index window = SlicedSortedLayout::window_rows;
  std::vector<Index> sizes(window + window / 2, 1);
  for (Index row = 7; row < sizes.size(); row += window / 8) sizes[row] = 100;
  const Rows rows = counting_rows(sizes);
  const Request request{Shape(Level::from_sizes(sizes)), 1, {}, stream};
  EXPECT_EQ(SlicedLayout::needed_bytes(request), sizes.size() + Index{12} * 32 * 99);
  EXPECT_EQ(SlicedSortedLayout::needed_bytes(request), sizes.size() + Index{2} * 32 * 99);

  const SlicedSorted<int> array(rows, stream, {Variant::textbook});
  const Buffer sums(Memory::device, rows.size() * sizeof(int), stream);
  reduce_rows(array, Sum<int>{}, sums.data<int>(), stream);
  std::vector<int> right;
  for (const std::vector<int>& row : rows) right.push_back(std::reduce(row.begin(), row.end()));
  EXPECT_EQ(read(sums.data<int>(), rows.size()), right);
}

TEST_F(SlicedRows, OnlyAnUpdateZeroesPaddingAndOnlyInItsElementsSectors) {
  std::vector<Index> sizes(32);
  sizes[9] = 3;
  const Sliced<int> array(Shape(Level::from_sizes(sizes)), stream);
  std::vector<int> right(3 * SlicedMapping::slice_rows, -1);
  model.set_bytes(array.values(), 0xff, right.size() * sizeof(int), stream.handle());
  for_each(array.view().as_const(), [](const int&) {}, stream);
  EXPECT_EQ(block_of(array), right);

  fill(array, 7, stream);
  for (Index i = 0; i < right.size(); ++i) {
    const Index row = i % SlicedMapping::slice_rows;
    if (row / 8 == 1) right[i] = row == 9 ? 7 : 0;
  }
  EXPECT_EQ(block_of(array), right);
}

}  // namespace
}  // namespace layoutbench::testing
