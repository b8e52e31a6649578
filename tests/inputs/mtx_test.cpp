#include "files.hpp"

namespace layoutbench::bench::input_tests {
namespace {

std::string mtx(std::string_view kind, std::string_view body) {
  return fmt::format("%%MatrixMarket matrix {}\n{}", kind, body);
}
Dataset matrix(std::string_view kind, std::string_view body) {
  return load("a.mtx", mtx(kind, body));
}

TEST(Mtx, SortsByColumnAndKeepsDuplicatesAndZeros) {
  const Dataset dataset =
      matrix("coordinate real general", "4 5 5\n3 5 0.1\n1 4 2\n3 2 9\n1 1 0\n3 2 -1\n");
  EXPECT_EQ(dataset.type, ElementType::f64);
  EXPECT_EQ(rows_of(dataset), (Rows{{0, 2}, {}, {9, -1, 0.1}, {}}));
  EXPECT_EQ(dataset.columns, (Columns{0, 3, 1, 1, 4}));
  EXPECT_EQ(dataset.column_count, 5U);
  EXPECT_EQ(dataset.sum, 10.1);
}

TEST(Mtx, MirrorsEitherTriangleWithTheDiagonalOnce) {
  for (const char* body : {"3 3 3\n1 1 7\n3 1 2\n3 2 5\n", "3 3 3\n1 1 7\n1 3 2\n2 3 5\n"}) {
    const Dataset dataset = matrix("coordinate real symmetric", body);
    EXPECT_EQ(rows_of(dataset), (Rows{{7, 2}, {5}, {2, 5}}));
    EXPECT_EQ(dataset.columns, (Columns{0, 2, 2, 0, 1}));
    EXPECT_TRUE(dataset.notes.empty());
  }
  EXPECT_TRUE(has_note(matrix("coordinate pattern symmetric", "2 2 2\n1 2\n2 1\n"), "both"));
}

TEST(Mtx, NegatesAndConjugates) {
  EXPECT_EQ(rows_of(matrix("coordinate integer skew-symmetric", "2 2 1\n2 1 3\n")),
            (Rows{{-3}, {3}}));
  const char* const body = "2 2 1\n2 1 3 4\n";
  EXPECT_EQ(rows_of(matrix("coordinate complex hermitian", body)), (Rows{{3, -4}, {3, 4}}));
  EXPECT_EQ(rows_of(matrix("coordinate complex symmetric", body)), (Rows{{3, 4}, {3, 4}}));
  EXPECT_EQ(rows_of(matrix("coordinate complex skew-symmetric", body)), (Rows{{-3, -4}, {3, 4}}));
  EXPECT_FALSE(matrix("coordinate complex general", body).sum);
}

TEST(Mtx, ArraysGiveDenseRows) {
  const Dataset general = matrix("array real general", "2 3\n1\n2\n3\n4\n5\n6\n");
  EXPECT_EQ(rows_of(general), (Rows{{1, 3, 5}, {2, 4, 6}}));
  EXPECT_EQ(general.columns, (Columns{0, 1, 2, 0, 1, 2}));
  EXPECT_EQ(rows_of(matrix("array integer symmetric", "3 3\n1\n2\n3\n4\n5\n6\n")),
            (Rows{{1, 2, 3}, {2, 4, 5}, {3, 5, 6}}));
  EXPECT_EQ(rows_of(matrix("array real skew-symmetric", "3 3\n1\n2\n3\n")),
            (Rows{{0, -1, -2}, {1, 0, -3}, {2, 3, 0}}));
  EXPECT_EQ(rows_of(matrix("array complex hermitian", "2 2\n1 0\n2 3\n4 0\n")),
            (Rows{{1, 0, 2, -3}, {2, 3, 4, 0}}));
}

TEST(Mtx, TypeFollowsTheField) {
  const Dataset pattern = matrix("coordinate pattern general", "1 2 1\n1 2\n");
  EXPECT_EQ(pattern.type, ElementType::f32);
  EXPECT_EQ(rows_of(pattern), (Rows{{1}}));
  EXPECT_EQ(matrix("array integer general", "1 1\n-2147483648\n").type, ElementType::i32);
  EXPECT_EQ(rows_of(matrix("array integer skew-symmetric", "2 2\n-2147483648\n")),
            (Rows{{0, 2147483648}, {-2147483648, 0}}));
  EXPECT_TRUE(refuses("a.mtx", mtx("array complex general", "1 1\n1 2\n"), "cannot hold complex",
                      ElementType::f64));
}

TEST(Mtx, ReadsFilesAsPeopleSaveThem) {
  const Dataset dataset = load("A.MTX",
                               "\xEF\xBB\xBF\r\n %matrixmarket MATRIX Coordinate REAL General\r\n"
                               "% c\r\n\r\n  2\t2  4\r\n1 1 .5\r\n\r\n# c\r\n1 2 +1D1 % c\r\n"
                               "2.0 1 \"3.\"\r\n2 2 NaN");
  EXPECT_EQ(rows_of(dataset), (Rows{{0.5, 10}, {3, 0}}));
  EXPECT_TRUE(has_note(dataset, "Counted 1 value as 0"));
}

TEST(Mtx, RefusesTruncatedAndContradictoryFiles) {
  const auto bad = [](const char* kind, const char* body, const char* message) {
    EXPECT_TRUE(refuses("a.mtx", mtx(kind, body), message)) << body;
  };
  const char* const general = "coordinate real general";
  bad(general, "", "before the size line");
  bad(general, "2 2\n", "line 2: expected the numbers of rows, columns and entries");
  bad(general, "2 2 2\n1 1 1\n", "after line 3, with 1 of the 2 entries");
  bad(general, "2 2 1\n1 1 1\n2 2 2\n", "line 4: more entries");
  bad(general, "2 2 1\n1 1\n", "line 3: expected a value");
  bad(general, "2 2 1\n1 1 1 1\n", "line 3: \"1\" is more than");
  bad(general, "2 2 1\n0 1 1\n", "line 3: there is no row 0");
  bad(general, "2 2 1\n1 3 1\n", "line 3: there is no column 3");
  bad(general, "2 2 1\n1 1.5 1\n", "line 3: there is no column 1.5");
  bad(general, "9 9 99999999999\n1 1 1\n", "line 2: the file is too short");
  bad(general, "2147483648 1 0\n", "line 2: the matrix is 2147483648 x 1, but the limit");
  bad("array real general", "4294967296 4294967296\n", "line 2: the file is too short");
  bad("coordinate real symmetric", "2 3 0\n", "must be square");
  bad("coordinate real skew-symmetric", "2 2 1\n1 1 5\n", "line 3: the diagonal");
  bad("coordinate quaternion general", "", "line 1: the banner has \"quaternion\"");
  bad("array pattern general", "", "cannot be a pattern");
  EXPECT_TRUE(refuses("a.mtx", "%%MatrixMarket\u00A0matrix\n1 1\n", "line 1: the banner has"));
  EXPECT_TRUE(refuses("a.mtx", "2 2 1\n1 1 1\n", "line 1: expected a banner"));
}

}  // namespace
}  // namespace layoutbench::bench::input_tests
