// Updates of elements that lie off the boundaries of packets and sectors.
#include "support.hpp"

namespace layoutbench::testing {
namespace {

using Updates = OnModel;

TEST_F(Updates, OfPitchedRowsLeaveAllBetweenTheRowsAlone) {
  constexpr Index rows = 21;
  const Dense<int> block(Shape::rectangle(rows, 64), stream);
  // Only some of these start every row on 16 bytes.
  for (const Index start : {0, 1, 4}) {
    for (const Index pitch : {40, 41}) {
      for (const Index columns : {31, 32, 33, 36, 39}) {
        fill(block, 1, stream);
        View<int, 2, StridedMapping> window{detail::rectangle_extents(rows, columns), {}};
        window.mapping.values = reinterpret_cast<std::byte*>(block.values() + start);
        window.mapping.pitch_bytes = pitch * sizeof(int);
        for_each(window, [](int& element) { element += 2; }, stream);

        Rows right(rows, std::vector<int>(64, 1));
        for (Index i = 0; i < rows * columns; ++i) {
          const Index place = start + i / columns * pitch + i % columns;
          right[place / 64][place % 64] = 3;
        }
        ASSERT_EQ(downloaded(block, stream), right) << start << ' ' << pitch << ' ' << columns;
      }
    }
  }
}

TEST_F(Updates, OfAZipPairTheElementsWhetherOrNotItsPacketsLineUp) {
  const Flat<int> in(counting_rows({5000}), stream);
  const Flat<short> block(Shape::rectangle(1, 5004), stream);
  for (const Index start : {0, 1, 4}) {
    fill(block, 0, stream);
    View<short, 2, OffsetsMapping> out{in.view().extents, block.view().mapping};
    out.mapping.values += start * sizeof(short);
    for_each(
        zip(in.view().as_const(), out),
        [](int from, short& to) { to = static_cast<short>(to + from); }, stream);
    std::vector<short> right(5004);
    std::ranges::copy(counting_rows({5000})[0], &right[start]);
    EXPECT_EQ(read(block.values(), right.size()), right) << start;
  }
}

}  // namespace
}  // namespace layoutbench::testing
