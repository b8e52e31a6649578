// Searches, which may stop at a row's first match.
#include "support.hpp"

namespace layoutbench::testing {
namespace {

/// 1 where two neighbours are both 1, and 2 for an empty row.
struct FindPair {
  Index* reads;

  unsigned overlap() const { return 1; }
  int identity() const { return 0; }
  int combine(int a, int b) const { return a | b; }
  bool is_final(int result) const { return result == 1; }

  template <class Row>
  int operator()(const Row& row) const {
    for (Index i = 0; i + 1 < row.size(); ++i) {
      ++*reads;
      if (row[i] == 1 && row[i + 1] == 1) return 1;
    }
    return row.size() == 0 ? 2 : 0;
  }
};

template <class ArrayType>
class Search : public OnModel {
 protected:
  using Nested = typename ArrayType::Nested;

  /// The row's ends are 1 too, so that a window which ran on into a neighbour would match.
  void add_row(Index size, std::optional<Index> match = {}) {
    auto& row = rows.emplace_back(size);
    if (size != 0) row.front() = row.back() = 1;
    if (match) row[*match] = row[*match + 1] = 1;
    expected.push_back(match ? 1 : size == 0 ? 2 : 0);
  }

  void add_hard_rows() {
    add_row(0);
    for (const Index size : {17, 600, 4096, 4097, 13'000}) {
      add_row(size);
      for (const Index match : {0, 15, 511, 4095, 4096, 8191}) {
        if (match + 1 < size) add_row(size, match);
      }
      add_row(size, size - 2);
    }
  }

  std::vector<int> search() { return search(ArrayType(rows, stream)); }

  template <class Searched>
  std::vector<int> search(const Searched& array) {
    const Buffer out(Memory::device, rows.size() * sizeof(int), stream);
    std::vector<int> found(rows.size());
    for (const Schedule schedule : {Schedule::tiles, Schedule::windows}) {
      const std::vector<int> before = found;
      model.set_bytes(out.data(), 0xff, found.size() * sizeof(int), stream.handle());
      reads = 0;
      for_rows(schedule, array, FindPair{&reads}, out.data<int>(), stream);
      found = read(out.data<int>(), found.size());
      EXPECT_TRUE(schedule == Schedule::tiles || found == before);
    }
    return found;
  }

  Nested rows;
  std::vector<int> expected;
  Index reads = 0;
};

using Searched = ::testing::Types<Flat<char>, Slab2<char>, Flat<int>, Slab2<int>>;
TYPED_TEST_SUITE(Search, Searched);

TYPED_TEST(Search, FindsAMatchAtEveryKindOfSeam) {
  this->add_hard_rows();
  EXPECT_EQ(this->search(), this->expected);
}

TYPED_TEST(Search, FindsThemAmongMoreRowsThanGetAWarp) {
  for (const auto& [count, size] : {std::pair{900, 300}, std::pair{9000, 3}}) {
    this->add_hard_rows();
    for (int i = 0; i < count; ++i) this->add_row(size);
    EXPECT_EQ(this->search(), this->expected) << count;
  }
}

TYPED_TEST(Search, FindsThemInAFewLongRowsOfEachWarp) {
  // The usual size leaves strings one lane each, then two.
  constexpr Index size = 600;
  for (const Index usual : {20, 130}) {
    this->rows.clear();
    this->expected.clear();
    for (Index i = 0; i < 3000; ++i) {
      const bool is_long = i % 29 == 0;
      this->add_row(is_long ? size : usual,
                    i % 3 == 0 ? std::optional{is_long ? size - 2 : 7} : std::nullopt);
    }
    EXPECT_EQ(this->search(), this->expected) << usual;
  }
}

TYPED_TEST(Search, SkipsTheRestOfALongRowAfterAMatch) {
  for (int i = 0; i < 3; ++i) this->add_row(100'000, 40);
  EXPECT_EQ(this->search(), this->expected);
  EXPECT_LE(this->reads, 3 * 512U);
}

using SearchInPlanes = Search<Flat<char>>;

TEST_F(SearchInPlanes, FindsEachRowOfUnevenOnes) {
  add_hard_rows();
  const auto cut = rows.begin() + 5;
  const std::vector<Nested> planes{{rows.begin(), cut}, {}, {cut, rows.end()}};
  EXPECT_EQ(search(Flat<char, 3>(planes, stream)), expected);
  EXPECT_EQ(search(Slab3<char>(planes, stream)), expected);
}

TEST_F(SearchInPlanes, FindsThemPastRunsOfEmptyOnes) {
  // Around the powers of 32, at which a warp's search takes a further step.
  for (const Index plane_count : {31, 32, 33, 1024, 1025, 33'000}) {
    rows.clear();
    expected.clear();
    std::vector<Nested> planes(plane_count);
    for (Index plane = 0; plane < plane_count; ++plane) {
      const bool is_empty = plane % 400 >= 330 || plane % 7 == 0;
      for (Index row = 0; !is_empty && row <= plane % 3; ++row) {
        const Index size = rows.size() % 97 == 5 ? 700 : 4;
        add_row(size, rows.size() % 5 < 2 ? std::optional{size - 2} : std::nullopt);
        planes[plane].push_back(rows.back());
      }
    }
    EXPECT_EQ(search(Slab3<char>(planes, stream)), expected) << plane_count;
  }
}

}  // namespace
}  // namespace layoutbench::testing
