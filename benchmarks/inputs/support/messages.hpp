#pragma once

#include <layoutbench/config.hpp>

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "core/bad_input.hpp"

namespace layoutbench::bench::inputs {

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> message, Args&&... args) {
  throw BadInput(fmt::format(message, std::forward<Args>(args)...));
}

/// The start of a user's text, quoted and escaped: always valid UTF-8, and safe on a terminal.
inline std::string excerpt(std::string_view text) {
  constexpr Index most_bytes = 48;
  return fmt::format(
      "{:?}", std::string(text.substr(0, most_bytes)) + (text.size() > most_bytes ? "..." : ""));
}

/// "1 row", "2 rows".
inline std::string counted(Index count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace layoutbench::bench::inputs
