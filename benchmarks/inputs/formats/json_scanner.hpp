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
    for (bool in_comment = false;; advance()) {
      if (rest_.size() < most_token_bytes) load_more();
      if (rest_.empty()) return end_of_file;
      const char c = rest_[0];
      in_comment = in_comment ? c != '\n' : c == '#' || c == '%' || rest_.starts_with("//");
      if (!in_comment && !is_space(c)) return c;
    }
  }

  void advance() {
    const bool new_line = rest_[0] == '\n';
    rest_.remove_prefix(1);
    if (!new_line) return;
    ++line_number_;
    line_start_ = position();
  }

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
