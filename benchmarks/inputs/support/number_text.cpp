#include "inputs/support/number_text.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>

namespace layoutbench::bench::inputs {
namespace {

/// The size of the minus sign that starts `text`, or 0.
std::size_t minus_size(std::string_view text) {
  if (text.starts_with('-')) return 1;
  // Unicode's minus, and the en dash that word processors put in its place.
  return text.starts_with("\xE2\x88\x92") || text.starts_with("\xE2\x80\x93") ? 3 : 0;
}

bool is_lowercase(char c) { return c >= 'a' && c <= 'z'; }

bool marks_missing_value(std::string_view text) {
  constexpr std::array<std::string_view, 7> marks = {"na",   "n/a", "#n/a", "null",
                                                     "none", "?",   "\\n"};
  return std::ranges::any_of(marks, [&](auto mark) { return equals_in_any_case(text, mark); });
}

/// Excel's `#N/A` in the languages where it has no closing mark.
bool translates_not_available(std::string_view cell) {
  constexpr std::array<std::string_view, 10> names = {
      "#NV",  "#N/D", "#N/B",      "#I/T",        "#YOK",
      "#Н/Д", "#Δ/Υ", "#HIÁNYZIK", "#NEDOSTUPNÝ", "#NENÍ_K_DISPOZICI"};
  return std::ranges::find(names, cell) != names.end();
}

/// Whether `text` starts with a separator, and a number follows one on this line.
bool goes_on_as_row(std::string_view text) {
  constexpr std::string_view separators = ",;\t";
  text = text.substr(0, text.find_first_of("\r\n"));
  if (text.find_first_of(separators) != 0) return false;
  for (std::size_t at = 0; at < text.size(); at = text.find_first_of(separators, at)) {
    at = text.find_first_not_of(",;\t \"-+.", at);
    if (at < text.size() && is_digit(text[at])) return true;
  }
  return false;
}

std::optional<double> parse_unsigned(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc::invalid_argument || end != text.end()) return std::nullopt;
  if (error == std::errc()) return value;
  const bool tiny = text.find('-') != std::string_view::npos;
  return tiny ? 0 : std::numeric_limits<double>::infinity();
}

/// The size of the thousands separator that starts `text`, if exactly three digits follow it.
std::size_t group_mark_size(std::string_view text) {
  // The last two are no-break spaces.
  for (const std::string_view mark : {",", "'", "\xC2\xA0", "\xE2\x80\xAF"}) {
    if (!text.starts_with(mark)) continue;
    const std::string_view rest = text.substr(mark.size());
    return std::ranges::find_if_not(rest, is_digit) - rest.begin() == 3 ? mark.size() : 0;
  }
  return 0;
}

/// Rewrites decimal commas, thousands separators and Fortran's `D` for std::from_chars.
std::optional<double> parse_respelt(std::string_view text, bool decimal_comma) {
  std::array<char, 512> plain;  // Holds the largest double in fixed notation.
  if (text.size() > plain.size()) return std::nullopt;
  std::size_t size = 0;
  bool whole_part = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    if (!is_digit(c)) {
      if (c == ',' && decimal_comma) {
        c = '.';
      } else if (lowercase(c) == 'd') {
        c = 'e';
      } else if (c == '-' && at > 0 && is_digit(text[at - 1])) {
        return std::nullopt;  // A date: too common to leave to from_chars.
      } else if (whole_part && at > 0 && text[0] != '0' && (size <= 3 || size < at)) {
        if (const std::size_t mark_size = group_mark_size(text.substr(at))) {
          at += mark_size - 1;
          continue;
        }
      }
      whole_part = false;
    }
    plain[size++] = c;
  }
  return parse_unsigned({plain.data(), size});
}

}  // namespace

bool equals_in_any_case(std::string_view text, std::string_view lowercase_word) {
  return std::ranges::equal(text, lowercase_word, {}, lowercase);
}

std::optional<double> parse_number(std::string_view text, bool decimal_comma) {
  const std::size_t minus = minus_size(text);
  text.remove_prefix(text.starts_with('+') ? 1 : minus);
  if (text.empty()) return std::nullopt;
  const char first = lowercase(text[0]);
  std::optional<double> value;
  if (is_digit(first) || first == '.' || first == ',') {
    value = parse_respelt(text, decimal_comma);
  } else if (marks_missing_value(text)) {
    value = std::numeric_limits<double>::quiet_NaN();
  } else if (first == 'i' || first == 'n') {
    value = parse_unsigned(text);  // Infinity or NaN.
  }
  return value && minus != 0 ? -*value : value;
}

bool is_number_in_either_style(std::string_view text) {
  std::string swapped(text);
  for (char& c : swapped) c = c == '.' ? ',' : c == ',' ? '.' : c;
  return parse_number(text) || parse_number(swapped);
}

bool starts_with_words(std::string_view text) {
  text = without_leading_blanks(text);
  return !text.empty() && is_lowercase(lowercase(text[0]));
}

bool starts_with_spreadsheet_error(std::string_view text) {
  if (!text.starts_with('#')) return false;
  const std::string_view cell = text.substr(0, text.find_first_of(" \t\r\n,;]"));
  const std::string_view after = text.substr(cell.size());
  if (cell.starts_with("#N/A") || equals_in_any_case(cell, "#n/a")) return true;
  if (after.starts_with(' ') && starts_with_words(after)) return false;
  // Among commas, the German one is more likely a row that was left out.
  if (translates_not_available(cell)) return cell != "#NV" || !after.starts_with(',');
  // A value too wide for its column is copied as a run of `#`. Alone, that is a comment's rule.
  if (cell.find_first_not_of('#') == std::string_view::npos)
    return cell.size() >= 3 && goes_on_as_row(after);
  // The other errors are capitals and a closing mark.
  return cell.size() >= 5 && cell[1] != '#' && !is_digit(cell[1]) &&
         (cell.ends_with('!') || cell.ends_with('?')) && std::ranges::none_of(cell, is_lowercase);
}

}  // namespace layoutbench::bench::inputs
