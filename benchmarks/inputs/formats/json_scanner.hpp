#pragma once

#include <string_view>

#include "inputs/support/number_text.hpp"
#include "inputs/support/text_file.hpp"

namespace layoutbench::bench::inputs {

/// Steps through the brackets, commas and numbers of a JSON text, which is often one huge line.
class JsonScanner {
 public:
  static constexpr char end_of_file = '\0';

  explicit JsonScanner(const std::filesystem::path& path) : file_(path), rest_(file_.window()) {}

  TextFile& file() { return file_; }

  /// The first byte of the next token. Skips white space and comments.
  char peek() {
    for (; rest_.size() >= most_token_bytes; skip_byte()) {
      const char c = rest_[0];
      if (c > '%' && c != '/') return c;  // White space and the other comment marks come earlier.
      if (!is_space(c)) break;
    }
    return peek_past_comments();
  }

  /// Past the bracket or comma that peek() gave.
  void advance() { rest_.remove_prefix(1); }

  /// After peek().
  double take_number() {
    double number = 0;
    const Index size = scan_number(rest_, number);
    if (size == 0 || size == rest_.size() || !ends_token(rest_[size])) return take_unusual();
    rest_.remove_prefix(size);
    return number;
  }

  /// Throws BadInput with the line and column of the next token.
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_for_lack_of(std::string_view expected) const;

 private:
  /// So many bytes are always in view, so no number is cut by the window's end.
  static constexpr Index most_token_bytes = 2048;

  static bool is_space(char c) { return is_blank(c) || c == '\n' || c == '\r'; }
  static bool ends_token(char c) { return c == ',' || c == ']' || is_space(c); }
  Index position() const { return loaded_bytes_ - rest_.size(); }
  void skip_byte() {
    const bool new_line = rest_[0] == '\n';
    advance();
    if (!new_line) return;
    ++line_number_;
    line_start_ = position();
  }
  char peek_past_comments();
  std::string_view token() const;
  void load_more();
  double take_unusual();

  TextFile file_;
  std::string_view rest_;
  Index loaded_bytes_ = rest_.size();
  Index line_number_ = 1;
  Index line_start_ = 0;
};

}  // namespace layoutbench::bench::inputs
