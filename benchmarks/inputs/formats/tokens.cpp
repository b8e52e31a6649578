// Any text: a whitespace-separated token is a row, and a line with tokens is a plane.
#include <array>
#include <cstdint>
#include <utility>

#include "inputs/formats/readers.hpp"
#include "inputs/support/level_builder.hpp"
#include "inputs/support/messages.hpp"
#include "inputs/support/text_file.hpp"

namespace layoutbench::bench::inputs {
namespace {

/// 1 for a byte of a token, 0 for white space.
constexpr auto in_token = [] {
  std::array<std::uint8_t, 256> table{};
  table.fill(1);
  for (const char space : std::string_view(" \t\n\v\f\r")) {
    table[static_cast<unsigned char>(space)] = 0;
  }
  return table;
}();

/// Bytes that a terminal or an editor hides, so that the tokens are not the words a user sees.
void note_what_is_unseen(Dataset& dataset) {
  constexpr std::pair<std::string_view, std::string_view> unseen[] = {
      {"\xC2\xA0", "no-break spaces"}, {"\x1B[", "a terminal's colour codes"}};
  const std::string_view text(reinterpret_cast<const char*>(dataset.values.data()),
                              dataset.values.size());
  for (const auto& [bytes, name] : unseen) {
    if (text.find(bytes) == std::string_view::npos) continue;
    dataset.notes.push_back(
        fmt::format("The text has {}, which count as bytes of its tokens.", name));
  }
}

class Tokens {
 public:
  static constexpr Index piece_bytes = 4096;

  /// Takes up to `piece_bytes` of the text. A token may go on in the next piece.
  void add(std::string_view piece) {
    std::array<std::byte, piece_bytes> kept;
    std::array<std::uint16_t, piece_bytes> ends;
    Index kept_count = 0;
    Index end_count = 0;
    unsigned was_inside = bytes_.size() > rows_.total() ? 1 : 0;
    // Where a word ends cannot be predicted, so this always writes, and moves on by 0 or 1.
    for (const char c : piece) {
      const unsigned inside = in_token[static_cast<unsigned char>(c)];
      kept[kept_count] = static_cast<std::byte>(static_cast<unsigned char>(c) * inside);
      kept_count += inside | was_inside;
      ends[end_count] = static_cast<std::uint16_t>(kept_count);
      end_count += was_inside & ~inside;
      was_inside = inside;
      if (c == '\n') end_line(rows_.count() + end_count);
    }
    const Index start = bytes_.size();
    for (Index i = 0; i < end_count; ++i) rows_.add(start + ends[i] - rows_.total());
    bytes_.append(std::span(kept).first(kept_count));
  }

  Index peak_bytes() const { return bytes_.size() + planes_.peak_bytes() + rows_.peak_bytes(); }

  Dataset finish() {
    add("\n");
    if (rows_.count() == 0) reject("the file has no tokens");
    Dataset dataset;
    dataset.type = ElementType::character;
    dataset.shape = Shape(planes_.finish(), rows_.finish());
    dataset.values = room_for_bytes(bytes_.size(), "the tokens");
    bytes_.drain([&](std::span<std::byte> part) { append_bytes(dataset.values, part); });
    note_what_is_unseen(dataset);
    return dataset;
  }

 private:
  void end_line(Index row_count) {
    if (row_count > planes_.total()) planes_.add(row_count - planes_.total());
  }

  Pile<std::byte> bytes_;
  LevelBuilder planes_;
  LevelBuilder rows_;
};

}  // namespace

Dataset read_tokens(const std::filesystem::path& path, std::optional<ElementType> type) {
  if (type && type != ElementType::character) {
    reject("tokens are strings of char, which --type {} cannot hold", name_of(*type));
  }
  TextFile file(path);
  Tokens tokens;
  file.forecast_with([&] { return tokens.peak_bytes(); });
  while (!file.window().empty() || file.load_more()) {
    const std::string_view piece = file.window().substr(0, Tokens::piece_bytes);
    tokens.add(piece);
    file.consume(piece.size());
  }
  return tokens.finish();
}

}  // namespace layoutbench::bench::inputs
