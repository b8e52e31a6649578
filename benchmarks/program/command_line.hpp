#pragma once

#include <string>

#include "core/settings.hpp"

namespace layoutbench::bench {

struct Command {
  enum class Action { run, list, inspect, answer };

  Action action = Action::run;
  /// For `inspect`, its file is `input`.
  Settings settings;
  bool as_json = false;
  /// To --help or --version.
  std::string answer;
  /// As it could be typed again into a POSIX shell.
  std::string text;
};

/// Throws BadInput.
Command parse_command_line(int argc, const char* const* argv);

}  // namespace layoutbench::bench
