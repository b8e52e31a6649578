// Row reductions whose types or addresses rule out the usual schedule.
#include <array>

#include "support.hpp"

namespace layoutbench::testing {
namespace {

/// Sums of the products times 1, 2, ... `Count`.
template <Index Count>
struct Multiples {
  using Result = std::array<Index, Count>;
  Result identity() const { return {}; }
  Result map(int value, double weight = 1) const {
    Result result;
    for (Index i = 0; i < Count; ++i) result[i] = static_cast<Index>(value * weight) * (i + 1);
    return result;
  }
  Result combine(Result a, const Result& b) const {
    for (Index i = 0; i < Count; ++i) a[i] += b[i];
    return a;
  }
};

class ReduceRows : public OnModel, public ::testing::WithParamInterface<std::vector<Index>> {
 protected:
  template <Index Count, class Source>
  void expect_sums(const Source& source, int weight) {
    const Multiples<Count> op;
    using Result = typename Multiples<Count>::Result;
    const Buffer out(Memory::device, rows.size() * sizeof(Result), stream);
    for (const Schedule schedule : schedules_for(Pattern::reduce_rows, source, op)) {
      model.set_bytes(out.data(), 0xff, rows.size() * sizeof(Result), stream.handle());
      reduce_rows(schedule, source, op, out.data<Result>(), stream);
      const std::vector<Result> sums = read(out.data<Result>(), rows.size());
      for (Index row = 0; row < rows.size(); ++row) {
        ASSERT_EQ(sums[row], op.map(std::accumulate(rows[row].begin(), rows[row].end(), 0), weight))
            << schedule.name() << ", row " << row;
      }
    }
  }

  template <Index Count, class ArrayType>
  void expect_weighted_sums() {
    const ArrayType array(rows, stream);
    const auto weights = like<double>(array, stream);
    fill(weights, 3, stream);
    expect_sums<Count>(zip(array, weights), 3);
  }

  const Rows rows = counting_rows(GetParam());
};

TEST_P(ReduceRows, AResultTooWideToKeepForEachChunk) {
  expect_sums<6>(Slab2<int>(rows, stream), 1);
}

TEST_P(ReduceRows, ElementsTooWideForRegisters) {
  struct Record {
    std::array<int, 25> fields;
    operator int() const { return fields.back(); }
  };
  std::vector<std::vector<Record>> records;
  for (const std::vector<int>& row : rows) {
    auto& own = records.emplace_back(row.size());
    for (Index i = 0; i < row.size(); ++i) own[i].fields.back() = row[i];
  }
  expect_sums<1>(Slab2<Record>(records, stream), 1);
}

TEST_P(ReduceRows, AZipWhoseSecondTypeIsTheWider) {
  expect_weighted_sums<1, Flat<int>>();
  expect_weighted_sums<1, Slab2<int>>();
}

TEST_P(ReduceRows, AZipWhoseResultIsTooWideToStage) { expect_weighted_sums<6, Slab2<int>>(); }

TEST_P(ReduceRows, AZipWhoseBlocksAreOutOfStep) {
  const Flat<int> array(rows, stream);
  const Flat<int> twos(Shape::rectangle(1, array.shape().element_count() + 1), stream);
  fill(twos, 2, stream);
  auto weights = array.view();
  weights.mapping.values = reinterpret_cast<std::byte*>(twos.values() + 1);
  expect_sums<1>(zip(array, weights), 2);
}

using HugeElements = OnModel;

TEST_F(HugeElements, AreReadWhereTheyLie) {
  using Page = std::array<int, 16384>;
  std::vector<std::vector<Page>> pages{{{}, {}, {}}, {}, {{}}};
  pages[0][0].back() = 1;
  pages[0][2].back() = 20;
  pages[2][0].back() = 300;
  const Slab2<Page> array(pages, stream);
  const Buffer out(Memory::device, 6 * sizeof(int), stream);
  reduce_rows(array,
              reduction(
                  0, [](const Page& page) { return page.back(); }, std::plus<int>{}),
              out.data<int>(), stream);
  const auto last = [](const auto& row) {
    return row.size() == 0 ? -1 : row[row.size() - 1].back();
  };
  for_rows(array, last, out.data<int>() + 3, stream);
  EXPECT_EQ(read(out.data<int>(), 6), (std::vector{21, 0, 300, 20, -1, 300}));
}

INSTANTIATE_TEST_SUITE_P(Shapes, ReduceRows,
                         ::testing::Values(std::vector<Index>{3, 0, 900, 4500, 1, 2000},
                                           std::vector<Index>(70, 50), std::vector<Index>(3, 700),
                                           std::vector<Index>(300, 2)));

}  // namespace
}  // namespace layoutbench::testing
