#include "inputs/support/text_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "inputs/support/allocation.hpp"
#include "inputs/support/messages.hpp"

namespace layoutbench::bench::inputs {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr Index block_bytes = 256;  // So that short inputs move the window.
#else
/// Also how far a preview sees.
constexpr Index block_bytes = Index{4} << 20;
#endif
/// A line is held whole before any of it is parsed, so no forecast can stop a longer one early.
constexpr Index most_line_bytes = Index{256} << 20;
constexpr Index forecast_after_bytes = 4 * block_bytes;

}  // namespace

void TextFile::Close::operator()(gzFile_s* file) const { gzclose(file); }

TextFile::TextFile(const std::filesystem::path& path) : file_(gzopen(path.c_str(), "rb")) {
  if (!file_) reject("cannot open it: {}", std::strerror(errno));
  gzbuffer(file_.get(), block_bytes / 32);
  load_more();
  if (window_.starts_with("\xEF\xBB\xBF")) consume(3);
  std::error_code no_size;
  const Index file_bytes = std::filesystem::file_size(path, no_size);
  if (no_size) return;
  file_bytes_ = file_bytes;
  most_bytes_ = file_bytes * (gzdirect(file_.get()) != 0 ? 1 : most_deflate_ratio);
}

Index TextFile::read_block(char* target) {
  // The last two bytes are room to finish a line end.
  Index read_bytes = gzfread(target, 1, block_bytes - 2, file_.get());
  at_end_ = read_bytes < block_bytes - 2;
  while (!at_end_ && read_bytes < block_bytes && target[read_bytes - 1] == '\r') {
    at_end_ = gzfread(target + read_bytes, 1, 1, file_.get()) == 0;
    read_bytes += at_end_ ? 0 : 1;
  }
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) reject("cannot read it: {}", std::strerror(errno));
  if (status != Z_OK) {
    reject("the gzip data is {} near byte {}", status == Z_BUF_ERROR ? "cut short" : "damaged",
           gzoffset(file_.get()));
  }
  const std::string_view text(target, read_bytes);
  if (loaded_bytes_ == 0 && (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))) {
    reject("the file is UTF-16 or UTF-32, which is not ASCII-compatible; save it as UTF-8");
  }
  if (const Index at = text.find('\0'); at != std::string_view::npos) {
    reject(
        "byte {} is a NUL, so this is not ASCII-compatible text; unpack an archive, save a "
        "spreadsheet as CSV and UTF-16 as UTF-8, or name the file's --format",
        loaded_bytes_ + at + 1);
  }
  for (Index at = text.find('\r'); at < read_bytes; at = text.find('\r', at + 1)) {
    const std::string_view next = text.substr(at + 1);
    // CR CR LF is one line end: that of CR LF written in text mode on Windows.
    if (!next.starts_with('\n')) target[at] = next.starts_with("\r\n") ? ' ' : '\n';
  }
  loaded_bytes_ += read_bytes;
  return read_bytes;
}

void TextFile::check_forecast() {
  const double share =
      static_cast<double>(gzoffset(file_.get())) / static_cast<double>(file_bytes_);
  const auto needed = static_cast<double>(std::exchange(needed_bytes_, {})());
  require_memory(static_cast<Index>(std::min(needed / share, 0x1p63)), 1,
                 "going by its start, the whole file");
}

bool TextFile::load_more() {
  if (at_end_) return false;
  if (needed_bytes_ && file_bytes_ > 0 && loaded_bytes_ >= forecast_after_bytes) check_forecast();
  const Index kept_bytes = window_.size();
  if (kept_bytes + block_bytes > buffer_bytes_) {
    buffer_bytes_ = 2 * kept_bytes + block_bytes;
    require_memory(buffer_bytes_, 1, fmt::format("line {}", line_number_ + 1));
    auto larger = std::make_unique_for_overwrite<char[]>(buffer_bytes_);
    if (kept_bytes >= block_bytes) prefer_huge_pages(larger.get(), buffer_bytes_);
    std::ranges::copy(window_, larger.get());
    buffer_ = std::move(larger);
  } else if (window_.data() != buffer_.get()) {
    std::memmove(buffer_.get(), window_.data(), kept_bytes);
  }
  const Index read_bytes = read_block(buffer_.get() + kept_bytes);
  window_ = {buffer_.get(), kept_bytes + read_bytes};
  return read_bytes > 0;
}

Index TextFile::load_line() {
  for (Index searched = window_.size(); load_more(); searched = window_.size()) {
    const Index at = window_.find('\n', searched);
    if (std::min(at, window_.size()) > most_line_bytes) {
      reject("line {} is longer than {} MiB; save such long rows as npy or json", line_number_ + 1,
             most_line_bytes >> 20);
    }
    if (at != std::string_view::npos) return at;
  }
  return window_.size();
}

}  // namespace layoutbench::bench::inputs
