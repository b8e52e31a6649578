#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "inputs/formats/cells.hpp"

namespace layoutbench::bench::inputs {

/// What each column of a `numbers` file has held. A column may hold numbers or text, not both.
class Columns {
 public:
  /// `advice` is added to every error.
  explicit Columns(std::string_view advice) : advice_(advice) {}

  /// For a cell that is not empty. Throws BadInput where text and numbers meet.
  void add(Index column, const Cell& cell, Index line_number) {
    if (column >= kinds_.size() || kinds_[column] != cell.kind) update(column, cell, line_number);
  }

  void add_numbers(Index first_column, Index count, Index line_number) {
    for (Index column = std::max(first_column, leading_number_count_);
         column < first_column + count; ++column) {
      add(column, {Cell::Kind::number}, line_number);
      if (column == leading_number_count_) ++leading_number_count_;
    }
  }

  /// For a column of text, whose cells then need not be stored until they are skipped.
  void give_no_places(Index column) {
    placeless_.resize(column + 1);
    placeless_[column] = true;
  }
  bool has_places(Index column) const { return column >= placeless_.size() || !placeless_[column]; }

  /// After the last cell: settles which columns are skipped, and returns a note if any are.
  /// Those are the text columns, and a margin of columns that are empty in every row.
  std::optional<std::string> finish();
  /// After finish: for each column that has places, whether it stays.
  std::vector<bool> kept_places() const;

 private:
  struct Text {
    Index line_number;
    std::string excerpt;
  };
  bool is_skipped(Index column) const { return kinds_[column] == Cell::Kind::text; }
  void update(Index column, const Cell& cell, Index line_number);

  std::string_view advice_;
  std::vector<Cell::Kind> kinds_;   // The highest that each has had.
  Index leading_number_count_ = 0;  // So many columns from the left are known to hold numbers.
  std::map<Index, Text> first_text_;
  std::vector<bool> placeless_;
};

}  // namespace layoutbench::bench::inputs
