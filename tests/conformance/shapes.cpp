#include "shapes.hpp"

#include <layoutbench/detail/plan.hpp>

#include <numeric>
#include <random>

namespace layoutbench::conformance {
namespace {

using Cases = std::vector<ShapeCase>;
using Elements = std::vector<const ElementType*>;
using List = std::vector<Index>;
using detail::tile_elements;
using detail::tile_rows;
using std::to_string;

const Elements rank_2_types{&floats, &chars, &shorts, &triples};
const Elements rank_3_types{&doubles, &chars, &triples};

Sizes of_rows(List rows) {
  const List one_plane{rows.size()};
  return {2, one_plane, std::move(rows)};
}

auto ragged(const List& rows) {
  return [=] { return of_rows(rows); };
}
auto ragged(const List& planes, const List& rows) {
  return [=] { return Sizes{3, planes, rows}; };
}
auto rectangle(Index rows, Index columns) {
  return [=] { return of_rows(List(rows, columns)); };
}
auto box(Index planes, Index rows, Index columns) {
  return [=] { return Sizes{3, List(planes, rows), List(planes * rows, columns)}; };
}

/// `count` sizes that go round `cycle`.
List repeated(const List& cycle, Index count) {
  List sizes(count);
  for (Index i = 0; i < count; ++i) sizes[i] = cycle[i % cycle.size()];
  return sizes;
}

List joined(List first, const List& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

void add_edges(Cases& cases) {
  const auto add = [&](const std::string& name, const Elements& types, const auto& sizes) {
    cases.push_back({"Edge_" + name, Effort::thorough, types, sizes});
  };
  add("no_rows", {&floats}, rectangle(0, 0));
  add("one_empty_row", {&floats}, rectangle(1, 0));
  add("lengths_1_0_5_4_0", rank_2_types, ragged({1, 0, 5, 4, 0}));
  add("no_planes", {&doubles}, box(0, 0, 0));
  add("planes_without_rows", {&doubles}, box(3, 0, 0));
  add("planes_of_empty_rows", {&doubles}, box(2, 3, 0));
  add("empty_planes", rank_3_types, ragged({0, 2, 0, 0, 3, 0}, {3, 0, 1, 40, 2}));
  add("ragged_planes_of_equal_rows", {&doubles, &floats}, ragged({1, 0, 4, 2}, List(7, 4)));
  add("equal_planes_of_ragged_rows", {&doubles}, ragged({2, 2}, {1, 7, 0, 3}));
  add("4x5", {&triples, &floats}, rectangle(4, 5));
  add("3x5x7", rank_3_types, box(3, 5, 7));
  add("rows_that_need_no_padding", {&floats}, rectangle(9, 128));
  add("1x3", {&shorts}, rectangle(1, 3));
  add("3_from_element_1", {&shorts}, ragged({1, 3}));

  cases.push_back({"Edge_2049x32", Effort::patterns, {&floats}, rectangle(2049, 32)});
  for (const ElementType* type : {&floats, &triples}) {
    const Index tile = tile_elements(type->bytes);
    for (const Index size : {tile - 1, tile, tile + 1}) {
      cases.push_back({"Edge_1x" + to_string(size), Effort::patterns, {type}, rectangle(1, size)});
    }
  }
}

void add_large(Cases& cases) {
  const auto add = [&](const std::string& name, const ElementType& type, const auto& sizes) {
    cases.push_back({"Large_" + name, Effort::basic, {&type}, sizes});
  };
  for (const Index rows : {65535, 65536, 65537}) {
    add(to_string(rows) + "x1", floats, rectangle(rows, 1));
    cases.back().effort = Effort::patterns;
    add(to_string(rows) + "x129", chars, rectangle(rows, 129));
  }
  add("65537x1x2", doubles, box(65537, 1, 2));
  cases.back().effort = Effort::patterns;
  add("million_empty_rows", floats, [] { return of_rows(joined(List(1'000'000, 0), {1})); });
  add("1048576x1", chars, rectangle(1048576, 1));
  add("2000000x3", floats, rectangle(2'000'000, 3));
  add("strings", chars,
      ragged(joined(repeated({20, 20, 0, 20, 1}, 28), {1 << 20, 20, 1 << 20, 0})));
  add("row_of_ones", floats, rectangle(1, (Index{1} << 24) + 2));
  cases.back().effort = Effort::least;
  cases.back().ones = true;
}

/// Few elements, but every kernel and every way through its shared memory.
void add_compact(Cases& cases) {
  const auto add = [&](const std::string& name, const Elements& types, const auto& sizes) {
    cases.push_back({"Compact_" + name, Effort::patterns, types, sizes});
  };
  // Tiles full of rows, full of elements, with one row far longer than the rest, and pieces.
  const List tiny = repeated({0, 1, 0, 0, 2, 0, 0}, tile_rows + 9);
  add("ragged", rank_2_types,
      ragged(joined(tiny, {700, 3, 4100, 33, 64, 0, 2000, 2001, 5, 3000, 4097, 1})));
  // Tiles of few rows, up to a warp's worth, with rows that end among the unaligned elements.
  add("few_rows", rank_2_types,
      ragged(joined(joined({4095, 2, 0, 1, 1500, 2500, 1, 2, 9001, 3}, List(30, 130)),
                    {100, 700, 0, 600, 4096, 1})));
  // Warps with several rows that each get a pass of their own.
  add("two_sizes", {&floats}, ragged(joined(repeated({0, 0, 70}, 130), {900, 0, 61, 60})));
  add("short_rows", rank_2_types, ragged(repeated({0, 32, 1, 0, 9, 8, 0, 2}, tile_rows + 9)));
  add("short_rows_of_planes", {&doubles}, ragged(List(9, 37), repeated({5, 0, 17, 9, 3}, 333)));
  add("equal_rows", {&floats, &triples}, rectangle(9, 601));
  add("rectangle", rank_2_types, rectangle(150, 36));
  // Full pieces that start at each place of a packet.
  add("long_rows", {&floats, &chars}, rectangle(4, 4101));
  add("long_columns", {&floats}, rectangle(4200, 1));
  add("ragged_planes", {&doubles},
      ragged({tiny.size() / 2, 0, tiny.size() / 2 + 9},
             joined(tiny, {700, 3, 2050, 33, 0, 1000, 1500, 1})));
  add("short_planes", {&doubles}, ragged({0, 3, 0, 0, 700, 1, 0, 2, 5, 0}, List(711, 4)));
  add("box", {&doubles}, box(3, 25, 27));
}

/// Sequences of vectors: empty ones, many to a tile, and some that many tiles share.
void add_planes_of_one_width(Cases& cases) {
  const auto add = [&](Index width, const List& planes) {
    const Index rows = std::accumulate(planes.begin(), planes.end(), Index{0});
    cases.push_back({"Compact_planes_of_width_" + to_string(width),
                     Effort::planes,
                     {&floats, &doubles},
                     ragged(planes, List(rows, width))});
  };
  add(1, joined(repeated({0, 1, 3, 0, 0, 2}, tile_rows + 9), {9001, 0, 4096, 33, 0}));
  add(3, {0, 5, 3000, 1, 0, 0, 64, 1365, 1366, 2});
  add(4, joined(repeated({1, 0, 64, 7}, 41), {1024, 1025, 2500, 0}));
  add(64, {2, 0, 63, 64, 65, 1, 300, 0, 9});
  add(768, {1, 0, 5, 6, 40, 2});
  add(5000, {0, 3, 1, 0, 6});
  cases.push_back({"Compact_equal_planes", Effort::planes, {&floats}, box(3, 1100, 6)});
  for (const Index width : {4, 768}) {
    const List planes = joined(repeated({1, 0, 64, 7, 900}, 50), {4'000'000 / width, 3});
    cases.push_back(
        {"Huge_shared_planes_of_width_" + to_string(width), Effort::planes, {&floats}, [=] {
           const Index rows = std::accumulate(planes.begin(), planes.end(), Index{0});
           return Sizes{3, planes, List(rows, width)};
         }});
  }
}

/// Only the generator's raw output is used: the standard leaves its distributions to each library.
Sizes random_sizes(unsigned seed, int rank) {
  std::mt19937 random(seed);
  const auto below = [&](Index limit) { return random() % limit; };
  const auto spread = [&](Index bits) { return below(Index{2} << below(bits)); };
  const bool rectangular = seed % 3 == 0;
  Sizes sizes{rank, List(rank == 2 ? 1 : 2 + below(9)), {}};
  const Index height = 1 + below(rank == 2 ? 200 : 20);
  for (Index& rows : sizes.planes) rows = rectangular || rank == 2 ? height : below(2 * height);
  sizes.rows.resize(std::accumulate(sizes.planes.begin(), sizes.planes.end(), Index{0}));
  const Index width = 1 + below(Index{16} << below(6));
  for (Index& size : sizes.rows) {
    size = rectangular ? width : below(12) == 0 ? spread(14) : below(width);
  }
  return sizes;
}

void add_random(Cases& cases) {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    const int rank = seed <= 7 ? 2 : 3;
    const Elements types =
        rank == 2 ? Elements{&floats, rank_2_types[1 + seed / 2 % 3]} : Elements{&doubles};
    cases.push_back({"Random_" + to_string(seed), Effort::patterns, types,
                     [=] { return random_sizes(seed, rank); }});
  }
}

Sizes strings_of(Index total_bytes) {
  List rows;
  for (Index left = total_bytes; left != 0; left -= rows.back()) {
    rows.push_back(std::min(left, 3072 + rows.size() * 37 % 1500));
  }
  return of_rows(std::move(rows));
}

void add_huge(Cases& cases) {
  for (const Index rows : {4194305, 8388609}) {
    cases.push_back(
        {"Huge_" + to_string(rows) + "x1", Effort::basic, {&chars}, rectangle(rows, 1)});
  }
  cases.push_back({"Huge_uneven_short_rows", Effort::least, {&floats}, [] {
                     return of_rows(repeated({0, 16, 3, 12, 9}, 3'300'000));
                   }});
  // Rows and columns that many blocks share, so that the order in which those end could show.
  cases.push_back({"Huge_shared_rows", Effort::patterns, {&floats}, [] {
                     return of_rows(
                         joined(repeated({40, 0, 9001, 7, 700, 60'000}, 600), {5'000'000}));
                   }});
  cases.push_back({"Huge_shared_equal_rows", Effort::patterns, {&floats}, rectangle(301, 40'001)});
  cases.push_back({"Huge_shared_columns", Effort::patterns, {&floats}, rectangle(20'001, 601)});
  cases.push_back({"Huge_shared_planes", Effort::patterns, {&doubles}, box(9, 150, 5001)});
  const auto add = [&](const std::string& name, const auto& sizes) {
    cases.push_back({"Huge_" + name, Effort::least, {&chars}, sizes});
  };
  add("131072x16384", rectangle(131072, 16384));
  add("4194305x512", rectangle(4194305, 512));
  add("175000x12288", rectangle(175000, 12288));
  for (const int bits : {31, 32}) {
    add("strings_past_2_to_" + to_string(bits), [=] { return strings_of((Index{1} << bits) + 1); });
  }
}

}  // namespace

std::vector<ShapeCase> shape_cases() {
  Cases cases;
  for (const auto add :
       {add_edges, add_compact, add_planes_of_one_width, add_random, add_large, add_huge})
    add(cases);
  return cases;
}

}  // namespace layoutbench::conformance
