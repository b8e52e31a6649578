#include "survey/sources.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "core/bad_input.hpp"

namespace layoutbench::bench {

DataSpec parse_data(const std::string& text) {
  const std::size_t slash = text.find('/');
  const std::string type = slash == std::string::npos ? "f32" : text.substr(slash + 1);
  const auto* const found = std::ranges::find(element_type_names, type);
  if (found == element_type_names.end()) throw BadInput("there is no type '" + type + "'");
  return {text.substr(0, slash), static_cast<ElementType>(found - element_type_names.begin())};
}

Source generated_source(const DataSpec& spec) {
  return {spec.shape, [spec](std::uint64_t seed) {
            const bool is_text = spec.type == ElementType::character;
            return HostData(generate_shape(spec.shape, seed, is_text), spec.type, nullptr, seed,
                            true);
          }};
}

Source file_source(const std::filesystem::path& file, const ReadOptions& options,
                   Index payload_bytes) {
  std::ostringstream name;
  name << std::quoted("file:" + file.filename().string(), '"', '"');
  return {name.str(), [=](std::uint64_t seed) {
            const auto dataset = std::make_shared<const Dataset>(
                repeat_to(read_dataset(file, options), payload_bytes));
            return HostData(dataset->shape, dataset->type,
                            dataset->lengths_only ? nullptr : dataset, seed, true);
          }};
}

}  // namespace layoutbench::bench
