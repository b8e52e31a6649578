// One row length per line. The run generates the values.
#include <cmath>
#include <cstdint>

#include "inputs/formats/cells.hpp"
#include "inputs/formats/readers.hpp"
#include "inputs/support/level_builder.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

/// Up to here, a double holds every whole number.
constexpr double most_length = 0x1p53;

/// `cell` is the line's first.
Index length_in_line(Cells& cells, Cell cell, Index line_number) {
  if (cell.kind != Cell::Kind::number || cell.number < 0 || cell.number >= most_length ||
      cell.number != std::trunc(cell.number)) {
    reject("line {}: {} is not a length, which is a whole number from 0 to below 2^53", line_number,
           cell.kind == Cell::Kind::text ? excerpt(cell.text) : fmt::to_string(cell.number));
  }
  const auto length = static_cast<Index>(cell.number);
  while (cells.next(cell)) {
    if (cell.kind == Cell::Kind::empty) continue;
    reject("line {}: expected one length and nothing else", line_number);
  }
  return length;
}

/// The fast path: the lines at the start of the window that hold digits and nothing else.
[[gnu::flatten]] void take_plain_lines(TextFile& file, LevelBuilder& rows, Index nuls) {
  const std::string_view text = file.window();
  const Index first_row = rows.count();
  const char* line = text.begin();
  for (std::uint32_t length = 0;; rows.add(length + nuls)) {
    auto [end, error] = std::from_chars(line, text.end(), length);
    if (end != text.end() && *end == '\r') ++end;
    if (error != std::errc() || end == text.end() || *end != '\n') break;
    line = end + 1;
  }
  file.consume_lines(rows.count() - first_row, static_cast<Index>(line - text.begin()));
}

}  // namespace

Dataset read_lengths(const std::filesystem::path& path, std::optional<ElementType> type) {
  Dataset dataset;
  dataset.lengths_only = true;
  dataset.type = type.value_or(ElementType::f32);
  const Index nuls = dataset.type == ElementType::character ? 1 : 0;

  TextFile file(path);
  Cells cells(file, Separator::mixed);
  LevelBuilder rows;
  file.forecast_with([&] { return rows.peak_bytes(); });
  Index title_count = 0;
  for (Cell cell; cells.next_line();) {
    if (!cells.next(cell) || cell.kind == Cell::Kind::empty) continue;
    if (cell.kind == Cell::Kind::text && rows.count() == 0) {
      ++title_count;
      continue;
    }
    rows.add(length_in_line(cells, cell, file.line_number()) + nuls);
    take_plain_lines(file, rows, nuls);
    if (rows.total() > most_elements) {
      reject("line {}: the lengths add up to more than 2^60", file.line_number());
    }
  }
  if (rows.count() == 0) reject("the file has no lengths");
  if (title_count > 0) {
    dataset.notes.push_back(
        fmt::format("Skipped {} above the first length.", counted(title_count, "line")));
  }
  dataset.shape = Shape(rows.finish());
  return dataset;
}

}  // namespace layoutbench::bench::inputs
