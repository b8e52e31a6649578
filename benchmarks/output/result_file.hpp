#pragma once

#include <filesystem>
#include <string>

// Both throw BadInput with the file's name and the system's reason.
namespace layoutbench::bench {

/// So that a run is not measured only to be lost. Leaves nothing behind.
void require_writable(const std::filesystem::path& file);

/// Replaces the file in one step: a full disk or a kill leaves the earlier one whole.
/// A name that ends in .gz is gzipped.
void write_atomically(const std::filesystem::path& file, const std::string& text);

}  // namespace layoutbench::bench
