#include <array>
#include <limits>
#include <numeric>
#include <span>

#include "files.hpp"

namespace layoutbench::bench::input_tests {
namespace {

/// One row of `items`, saved in both byte orders.
template <class T>
void expect_dtype(std::string_view dtype, std::vector<T> items, ElementType type,
                  const std::vector<double>& expected) {
  const std::string shape = fmt::format("({},)", items.size() / (dtype[0] == 'c' ? 2 : 1));
  for (const char order : {'<', '>'}) {
    const Dataset dataset = load("a.npy", npy(fmt::format("{}{}", order, dtype), shape, items));
    EXPECT_EQ(dataset.type, type) << order << dtype;
    EXPECT_EQ(rows_of(dataset), Rows{expected}) << order << dtype;
    for (T& item : items) std::ranges::reverse(std::as_writable_bytes(std::span(&item, 1)));
  }
}

TEST(Npy, ReadsEveryNumericDtypeInEitherByteOrder) {
  using enum ElementType;
  expect_dtype<std::uint8_t>("b1", {1, 0}, i32, {1, 0});
  expect_dtype<std::int8_t>("i1", {-128, 5}, i32, {-128, 5});
  expect_dtype<std::uint8_t>("u1", {255}, i32, {255});
  expect_dtype<std::int16_t>("i2", {-300}, i32, {-300});
  expect_dtype<std::uint16_t>("u2", {65000}, i32, {65000});
  expect_dtype<std::int32_t>("i4", {-70000}, i32, {-70000});
  expect_dtype<std::uint32_t>("u4", {4000000000}, f64, {4e9});
  expect_dtype<std::int64_t>("i8", {-70000}, i32, {-70000});
  expect_dtype<std::uint64_t>("u8", {1, std::uint64_t{1} << 63}, f64, {1, 0x1p63});
  expect_dtype<std::uint16_t>("f2", {0x3C00, 0xC100, 0x0001, 0x7BFF, 0x7E00}, f32,
                              {1, -2.5, 0x1p-24, 65504, 0});
  expect_dtype<float>("f4", {1.5F, std::numeric_limits<float>::infinity()}, f32, {1.5, 0});
  expect_dtype<double>("f8", {0.1, -1e300}, f64, {0.1, -1e300});
  expect_dtype<float>("c8", {1, -2, 3, 4}, c64, {1, -2, 3, 4});
  expect_dtype<double>("c16", {1, -2}, c64, {1, -2});
}

TEST(Npy, WidensTheEarlierIntegersWhenALateOneDoesNotFit) {
  std::vector<std::int64_t> items(40000);
  std::iota(items.begin(), items.end(), -5);
  items.back() = std::int64_t{1} << 40;
  const Dataset dataset = load("a.npy", npy("<i8", "(40000,)", items));
  EXPECT_EQ(rows_of(dataset), (Rows{{items.begin(), items.end()}}));
  EXPECT_TRUE(has_note(dataset, "The type is f64"));
}

TEST(Npy, SumsAndMendsEveryBlockOfALongArray) {
  std::vector<float> items(100000, 2);
  items.back() = std::numeric_limits<float>::quiet_NaN();
  const Dataset dataset = load("a.npy", npy("<f4", "(100000,)", items));
  items.back() = 0;
  EXPECT_EQ(rows_of(dataset), (Rows{{items.begin(), items.end()}}));
  EXPECT_EQ(dataset.sum, 199998);
}

TEST(Npy, ARowRunsAlongTheLastAxisInEitherOrder) {
  const std::vector<float> six = {1, 2, 3, 4, 5, 6};
  EXPECT_EQ(rows_of(load("a.npy", npy("<f4", "(2, 3)", six))), (Rows{{1, 2, 3}, {4, 5, 6}}));
  EXPECT_EQ(rows_of(load("a.npy", npy("<f4", "(2L, 3L)", six, true))),
            (Rows{{1, 3, 5}, {2, 4, 6}}));
  EXPECT_EQ(rows_of(load("a.npy", npy<float>("<f4", "(2, 0)", {}, true))), (Rows{{}, {}}));
}

/// Each item is its own place in the file. The last is not finite, and one more byte follows it.
template <class T>
void expect_fortran_order(std::string_view dtype, std::array<Index, 3> extents,
                          std::optional<ElementType> type = {}) {
  const auto [planes, rows, columns] = extents;
  std::vector<T> items(planes * rows * columns);
  std::iota(items.begin(), items.end(), 0);
  items.back() = std::numeric_limits<T>::infinity();
  const std::string shape = fmt::format("({}, {}, {})", planes, rows, columns);
  const Dataset box = load("a.npy", npy(dtype, shape, items, true) + '!', type);
  items.back() = 0;

  Rows expected(planes * rows);
  for (Index row = 0; row < expected.size(); ++row) {
    for (Index k = 0; k < columns; ++k) {
      expected[row].push_back(items[row / rows + planes * (row % rows + rows * k)]);
    }
  }
  EXPECT_EQ(box.shape, Shape::box(planes, rows, columns));
  EXPECT_TRUE(rows_of(box) == expected) << dtype << shape;
  EXPECT_EQ(box.sum, std::accumulate(items.begin(), items.end(), 0.0));
  EXPECT_TRUE(has_note(box, "Counted 1 value as 0"));
  EXPECT_TRUE(has_note(box, "follows the array"));
}

TEST(Npy, ReordersAnArrayOfManyTiles) {
  using Extents = std::array<Index, 3>;
  for (const Extents extents : {Extents{35, 3, 33},
                                {3, 1, 1000},
                                {70001, 1, 3},
                                {1, 2001, 97},
                                {3, 700, 200},
                                {1500, 2, 101},
                                {140000, 1, 1}}) {
    expect_fortran_order<float>("<f4", extents);
    expect_fortran_order<double>("<f8", extents);
    expect_fortran_order<float>("<f4", extents, ElementType::f64);
  }
}

// tests/sanitize.sh also runs these under ThreadSanitizer. Each file makes three shares or more.
TEST(NpyThreads, ShareOutAnArrayInCOrder) {
  std::vector<double> items(1'200'001);
  std::iota(items.begin(), items.end(), 0);
  const std::array<Index, 3> not_finite{0, items.size() / 2, items.size() - 1};
  for (const Index i : not_finite) items[i] = std::numeric_limits<double>::quiet_NaN();
  const Dataset dataset = load("a.npy", npy("<f8", "(1200001,)", items) + '!');
  for (const Index i : not_finite) items[i] = 0;
  EXPECT_TRUE(rows_of(dataset) == Rows{items});
  EXPECT_EQ(dataset.sum, std::accumulate(items.begin(), items.end(), 0.0));
  EXPECT_TRUE(has_note(dataset, "Counted 3 values as 0"));
  EXPECT_TRUE(has_note(dataset, "follows the array"));
}

TEST(NpyThreads, ShareOutAnArrayInFortranOrder) {
  expect_fortran_order<double>("<f8", {30001, 1, 43});
  expect_fortran_order<double>("<f8", {7, 43, 4001});
}

TEST(Npy, ReordersAnArrayFromAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const std::string file = npy<float>("<f4", "(2, 3)", {1, 2, 3, 4, 5, 6}, true);
  ASSERT_EQ(write(ends[1], file.data(), file.size()), std::ssize(file));
  close(ends[1]);
  const Dataset dataset = read_dataset(fmt::format("/dev/fd/{}", ends[0]), {.format = "npy"});
  close(ends[0]);
  EXPECT_EQ(rows_of(dataset), (Rows{{1, 3, 5}, {2, 4, 6}}));
}

TEST(Npy, ReadsVersionsTwoAndThree) {
  for (const char version : {'\2', '\3'}) {
    std::string file = npy<float>("<f4", "(1,)", {7});
    file[6] = version;
    file.insert(10, 2, '\0');
    EXPECT_EQ(rows_of(load("a.npy", file)), (Rows{{7}}));
  }
}

TEST(Npy, NotesBytesAfterTheArray) {
  EXPECT_TRUE(has_note(load("a.npy", npy<float>("<f4", "(1,)", {7, 8})), "follows the array"));
}

TEST(Npy, RefusesWhatItCannotRead) {
  const auto bad = [](const char* dtype, const char* shape, const char* message) {
    EXPECT_TRUE(refuses("a.npy", npy<double>(dtype, shape, {1e300, 2}), message)) << shape;
  };
  bad("<f8", "(3,)", "declares 3 items of 8 bytes, but only 16 bytes follow");
  bad("<f8", "(1000000, 1000000)", "but only 16 bytes follow");
  bad("<f8", "(4294967296, 4294967296, 0)", "more than 2^60");
  bad("<f8", "()", "0 dimensions");
  bad("<f8", "(1, 1, 1, 2)", "4 dimensions");
  bad("<f8", "(-2,)", "should have an extent");
  bad("|O", "(2,)", "save ragged rows as");
  bad("<U2", "(2,)", "the dtype \"<U2\"");
  bad("<c16", "(1,)", "does not fit the type c64");
  EXPECT_TRUE(refuses("a.npy", "1,2,3\n4,5,6\n", "does not start as a NumPy array"));
  const std::string whole = npy<float>("<f4", "(2,)", {1, 2});
  for (Index size = 0; size < whole.size(); ++size) {
    EXPECT_TRUE(refuses("a.npy", whole.substr(0, size), "a.npy: ")) << size;
  }
}

#ifndef LAYOUTBENCH_HAS_LIBZIP
TEST(Npz, SaysThatLibzipIsMissing) { EXPECT_TRUE(refuses("a.npz", "PK", "no libzip")); }
#endif

}  // namespace
}  // namespace layoutbench::bench::input_tests
