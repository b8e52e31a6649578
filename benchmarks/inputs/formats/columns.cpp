#include "inputs/formats/columns.hpp"

#include <algorithm>

#include "inputs/support/messages.hpp"
#include "inputs/support/number_text.hpp"

namespace layoutbench::bench::inputs {
namespace {

using Kind = Cell::Kind;

/// With one kind of mark alone, the text may be an address or a list: `10.100.200.201`.
bool has_thousands_and_decimals(std::string_view text) {
  return text.find('.') != std::string_view::npos && text.find(',') != std::string_view::npos &&
         is_number_in_either_style(text);
}

}  // namespace

void Columns::update(Index column, const Cell& cell, Index line_number) {
  constexpr Index most_text_columns = 100000;
  while (column >= kinds_.size()) kinds_.push_back(Kind::empty);
  Kind& kind = kinds_[column];
  if (cell.kind == Kind::text) {
    if (has_thousands_and_decimals(cell.text)) {
      reject(
          "line {}, column {}: {} has thousands separators, which leave a number such as 1,234 in "
          "doubt; save the file without them",
          line_number, column + 1, excerpt(cell.text));
    }
    first_text_[column] = {line_number, excerpt(cell.text)};
    if (first_text_.size() > most_text_columns) {
      reject("line {}: more than {} columns hold text; to read words, use --format tokens",
             line_number, most_text_columns);
    }
  }
  if (kind >= Kind::number && cell.kind >= Kind::number) {
    const Text& text = first_text_[column];
    reject("line {}, column {}: {} is not a plain number, but that column holds numbers{}{}",
           text.line_number, column + 1, text.excerpt,
           kind == Kind::text ? fmt::format(" (line {})", line_number) : "", advice_);
  }
  kind = std::max(kind, cell.kind);
}

std::optional<std::string> Columns::finish() {
  constexpr Index most_listed = 5;
  if (std::ranges::find(kinds_, Kind::number) == kinds_.end()) {
    reject("the file has no row of numbers");
  }
  for (Index column = 0; kinds_[column] == Kind::empty; ++column) kinds_[column] = Kind::text;
  Index count = 0;
  std::string list;
  for (Index column = 0; column < kinds_.size(); ++column) {
    if (!is_skipped(column) || ++count > most_listed) continue;
    const auto text = first_text_.find(column);
    list += fmt::format("{}{} ({})", count > 1 ? ", " : "", column + 1,
                        text == first_text_.end() ? "empty" : text->second.excerpt);
  }
  if (count == 0) return std::nullopt;
  return fmt::format("Skipped {} with no numbers: {}{}.", counted(count, "column"), list,
                     count > most_listed ? " and more" : "");
}

std::vector<bool> Columns::kept_places() const {
  std::vector<bool> is_kept;
  for (Index column = 0; column < kinds_.size(); ++column) {
    if (has_places(column)) is_kept.push_back(!is_skipped(column));
  }
  return is_kept;
}

}  // namespace layoutbench::bench::inputs
