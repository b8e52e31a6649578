#pragma once

#include <layoutbench/config.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

struct gzFile_s;

namespace layoutbench::bench::inputs {

/// A plain or gzipped text file, read once from start to end through a sliding window. The
/// byte-order mark is dropped, and a lone CR becomes LF. Views last until the window next moves.
class TextFile {
 public:
  explicit TextFile(const std::filesystem::path& path);
  /// A second reader over only what `file` has in its window, to look ahead without consuming.
  static TextFile preview(const TextFile& file) { return TextFile(file.window_); }

  /// The next line without its end, or false after the last.
  bool next_line(std::string_view& line) {
    Index size = window_.find('\n');
    if (size == std::string_view::npos) size = load_line();
    if (window_.empty()) return false;
    line = window_.substr(0, size);
    window_.remove_prefix(size < window_.size() ? size + 1 : size);
    if (line.ends_with('\r')) line.remove_suffix(1);
    ++line_number_;
    return true;
  }
  /// Of the line last returned, from 1.
  Index line_number() const { return line_number_; }

  /// What is loaded and not yet consumed, for formats that do not go by lines.
  std::string_view window() const { return window_; }
  void consume(Index size_bytes) { window_.remove_prefix(size_bytes); }
  void consume_lines(Index count, Index size_bytes) {
    consume(size_bytes);
    line_number_ += count;
  }
  /// Adds to the window. False at the end of the file.
  bool load_more();

  /// The most text that a file of this size can hold. Empty for a pipe.
  std::optional<Index> most_bytes() const { return most_bytes_; }

  /// For formats that declare no size. `needed_bytes` gives the memory that the text so far will
  /// take at its peak. It is asked once, early on, so that a file too large is refused at once.
  void forecast_with(std::function<Index()> needed_bytes) {
    needed_bytes_ = std::move(needed_bytes);
  }

 private:
  explicit TextFile(std::string_view text) : window_(text), at_end_(true) {}
  /// Loads until the window holds a whole line, and returns its size.
  Index load_line();
  Index read_block(char* target);
  void check_forecast();

  struct Close {
    void operator()(gzFile_s* file) const;
  };
  std::unique_ptr<gzFile_s, Close> file_;
  std::unique_ptr<char[]> buffer_;
  Index buffer_bytes_ = 0;
  std::string_view window_;
  std::optional<Index> most_bytes_;
  std::function<Index()> needed_bytes_;
  Index file_bytes_ = 0;  // 0 for a pipe.
  Index loaded_bytes_ = 0;
  Index line_number_ = 0;
  bool at_end_ = false;
};

/// Deflate cannot shrink data by more than this factor.
inline constexpr Index most_deflate_ratio = 1032;

}  // namespace layoutbench::bench::inputs
