#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "inputs/inputs.hpp"
#include "nested/host_data.hpp"
#include "survey/random_data.hpp"

namespace layoutbench::bench {

/// Data that is made only when its turn comes.
struct Source {
  /// A cell of CSV, which a spreadsheet takes as text.
  std::string name;
  std::function<HostData(std::uint64_t seed)> make;
};

/// `SPEC` or `SPEC/TYPE`. Throws BadInput.
DataSpec parse_data(const std::string& text);

Source generated_source(const DataSpec& spec);

/// The file as the program's `--input` and `--repeat-to` take it.
Source file_source(const std::filesystem::path& file, const ReadOptions& options,
                   Index payload_bytes);

}  // namespace layoutbench::bench
