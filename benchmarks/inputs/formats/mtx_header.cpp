#include "inputs/formats/mtx_header.hpp"

#include <fmt/ranges.h>

#include <initializer_list>

#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"
#include "inputs/support/sparse_rows.hpp"

namespace layoutbench::bench::inputs {
namespace {

using Field = MtxHeader::Field;
using Symmetry = MtxHeader::Symmetry;

/// Comments may stand above the banner.
std::string_view find_banner(TextFile& file) {
  for (std::string_view line; file.next_line(line);) {
    if (!is_blank_or_comment(line)) {
      reject(
          "line {}: expected a banner such as \"%%MatrixMarket matrix coordinate real "
          "general\", but found {}; a plain list of numbers is read with --format numbers",
          file.line_number(), excerpt(line));
    }
    if (const auto banner = after_mtx_mark(line)) return *banner;
  }
  reject("the file ends before a \"%%MatrixMarket\" banner");
}

MtxHeader read_banner(TextFile& file) {
  std::string_view banner = find_banner(file);
  const auto choose = [&](std::initializer_list<std::string_view> choices) {
    const std::string_view word = take_word(banner);
    for (Index i = 0; i < choices.size(); ++i) {
      if (equals_in_any_case(word, choices.begin()[i])) return i;
    }
    reject("line {}: the banner has {} in place of {}", file.line_number(), excerpt(word),
           fmt::join(choices, " or "));
  };
  // The last two are what fast_matrix_market and SciPy write.
  constexpr Field fields[] = {Field::real,    Field::integer, Field::complex,
                              Field::pattern, Field::real,    Field::integer};
  MtxHeader header;
  choose({"matrix"});
  header.dense = choose({"coordinate", "array"}) == 1;
  header.field =
      fields[choose({"real", "integer", "complex", "pattern", "double", "unsigned-integer"})];
  header.symmetry =
      static_cast<Symmetry>(choose({"general", "symmetric", "skew-symmetric", "hermitian"}));
  if (header.dense && header.field == Field::pattern) {
    reject("line {}: an array cannot be a pattern", file.line_number());
  }
  return header;
}

void read_sizes(TextFile& file, MtxHeader& header) {
  std::string_view line;
  do {
    if (!file.next_line(line))
      reject("the file ends after line {}, before the size line", file.line_number());
  } while (is_blank_or_comment(line));
  std::string_view rest = line;
  const auto rows = parse_exactly<Index>(take_word(rest));
  const auto columns = parse_exactly<Index>(take_word(rest));
  const auto entries = header.dense ? Index{0} : parse_exactly<Index>(take_word(rest));
  if (!rows || !columns || !entries || !is_blank_or_comment(rest)) {
    reject("line {}: expected the numbers of {}, but found {}", file.line_number(),
           header.dense ? "rows and columns" : "rows, columns and entries", excerpt(line));
  }
  const bool mirrored = header.symmetry != Symmetry::general;
  if (mirrored && *rows != *columns) {
    reject("line {}: a matrix with a symmetry must be square, not {} x {}", file.line_number(),
           *rows, *columns);
  }
  header.row_count = *rows;
  header.column_count = *columns;
  header.stored_count = *entries;
  header.most_count = saturating_product(*entries, mirrored ? 2 : 1);
  if (!header.dense) return;
  header.stored_count = header.most_count = saturating_product(*rows, *columns);
  if (!mirrored) return;
  const Index diagonal_count = header.symmetry == Symmetry::skew ? 0 : *rows;
  header.stored_count = (header.most_count - *rows) / 2 + diagonal_count;
}

}  // namespace

std::optional<std::string_view> after_mtx_mark(std::string_view line) {
  constexpr std::string_view mark = "matrixmarket";
  line.remove_prefix(std::min(line.find_first_not_of("% \t"), line.size()));
  if (!equals_in_any_case(line.substr(0, mark.size()), mark)) return std::nullopt;
  return line.substr(mark.size());
}

MtxHeader read_mtx_header(TextFile& file) {
  MtxHeader header = read_banner(file);
  read_sizes(file, header);
  const Index least_entry_bytes = header.dense ? 2 : 4;
  if (file.most_bytes() && header.stored_count > *file.most_bytes() / least_entry_bytes) {
    reject("line {}: the file is too short for the {} entries that it declares", file.line_number(),
           header.stored_count);
  }
  try {
    require_room_for_matrix(header.row_count, header.column_count, header.most_count);
  } catch (const BadInput& error) {
    reject("line {}: {}", file.line_number(), error.what());
  }
  return header;
}

}  // namespace layoutbench::bench::inputs
