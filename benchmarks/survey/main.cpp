// Holds the tuned kernels against the textbook's on many shapes. The limits between the tuned
// schedules are fitted and checked with it.
#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>

#include "core/bad_input.hpp"
#include "inputs/inputs.hpp"
#include "program/failure.hpp"
#include "survey/pairs.hpp"
#include "survey/sources.hpp"

namespace layoutbench::bench {
namespace {

struct Flags {
  std::uint64_t seed = 1;
  unsigned count = 100;
  /// So that a shape which comes out a little smaller than expected is still above 16 MiB.
  std::string least = "17MiB";
  /// Pitched rows that are mostly padding would take most of a survey's time.
  std::string most_array = "2GiB";
  std::string repeat_to = "512MiB";
  std::string format;
  std::vector<std::string> kernels;
  std::vector<std::string> listed;
  std::vector<std::string> files;
};

std::vector<Source> chosen_data(const Flags& flags) {
  std::vector<Source> all;
  const bool is_random = flags.listed.empty() && flags.files.empty();
  for (Index i = 0; is_random && i < flags.count; ++i)
    all.push_back(generated_source(random_data(flags.seed, i, parse_byte_count(flags.least))));
  for (const std::string& text : flags.listed) all.push_back(generated_source(parse_data(text)));
  for (const std::string& file : flags.files)
    all.push_back(file_source(file, {flags.format, {}}, parse_byte_count(flags.repeat_to)));
  return all;
}

std::string summary(const std::vector<double>& ratios, const std::string& device) {
  if (ratios.empty()) throw BadInput("no kernel and layout suit this data");
  double logs = 0;
  for (const double ratio : ratios) logs += std::log(ratio);
  return fmt::format(
      "{} pairs on {}. tuned / textbook time: geometric mean {:.2f}, worst {:.2f}, {} above 1.10\n",
      ratios.size(), device, std::exp(logs / static_cast<double>(ratios.size())),
      std::ranges::max(ratios),
      std::ranges::count_if(ratios, [](double ratio) { return ratio > 1.1; }));
}

void survey(const Flags& flags) {
  const std::vector<Source> all = chosen_data(flags);
  const Index most_array_bytes = parse_byte_count(flags.most_array);
  // One layout for each machine code that the kernels have.
  Settings settings;
  settings.layouts = {"flat", "slab2", "slab3", "pitched", "dense", "dense-columns", "sliced"};
  Catalogue catalogue = builtin_catalogue();
  std::erase_if(catalogue.kernels, [&](const KernelEntry& entry) {
    return !flags.kernels.empty() && !contains(flags.kernels, entry.info.name);
  });
  if (catalogue.kernels.size() < std::set(flags.kernels.begin(), flags.kernels.end()).size())
    throw BadInput("--kernels names one that `layoutbench list` does not");
  Runtime* const gpu = open_gpu(0);
  const Context context{settings, gpu != nullptr ? *gpu : host_runtime(), catalogue};
  const char* const clock = gpu != nullptr ? "gpu" : "cpu";
  KernelTimer timer(context.runtime);

  std::vector<double> ratios;
  std::cout << fmt::format("shape,type,bytes,layout,kernel,textbook_{0}_us,tuned_{0}_us\n", clock);
  for (const Source& source : all) {
    const HostData data = source.make(settings.seed);
    const std::string_view type = name_of(data.type());
    try {
      for (const KernelPair& pair : measure_pairs(context, data, timer, most_array_bytes)) {
        std::cout << fmt::format("{},{},{},{},{},{:.2f},{:.2f}\n", source.name, type,
                                 data.payload_bytes(), pair.layout, pair.kernel,
                                 pair.textbook_seconds * 1e6, pair.tuned_seconds * 1e6);
        ratios.push_back(pair.ratio());
      }
    } catch (const WrongResult& wrong) {
      throw WrongResult(fmt::format("{}/{}: {}", source.name, type, wrong.what()));
    }
    if (!std::cout.flush()) throw BadInput("cannot write to standard output");
  }
  std::cerr << summary(ratios, gpu != nullptr ? gpu->describe().name : "the CPU");
}

int run_survey(int argc, char** argv) {
  Flags flags;
  CLI::App app("Verifies and times both variants of every kernel on many shapes, and prints CSV.");
  app.add_option("--seed", flags.seed, "Picks the random shapes")->capture_default_str();
  app.add_option("--count", flags.count, "How many")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  app.add_option("--least", flags.least, "They hold 1 to 16 times this")->capture_default_str();
  app.add_option("--kernels", flags.kernels, "Only these")->delimiter(',')->allow_extra_args(false);
  app.add_option("data", flags.listed, "SPEC or SPEC/TYPE, in place of the random shapes");
  CLI::Option* const input =
      app.add_option("--input", flags.files, "Files, likewise")->check(CLI::ExistingFile);
  app.add_option("--format", flags.format, "Theirs, if the extensions do not tell")
      ->check(CLI::IsMember(format_names()))
      ->needs(input);
  app.add_option("--repeat-to", flags.repeat_to, "Each is repeated up to this size")
      ->capture_default_str()
      ->needs(input);
  app.add_option("--most-array", flags.most_array, "Leave out a layout that needs more")
      ->capture_default_str();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  survey(flags);
  return 0;
}

}  // namespace
}  // namespace layoutbench::bench

int main(int argc, char** argv) {
  namespace bench = layoutbench::bench;
  try {
    return bench::run_survey(argc, argv);
  } catch (const std::exception& error) {
    const bench::Failure failure = bench::failure_of(error);
    std::cerr << "survey: " << failure.message << '\n';
    return failure.kind == bench::Failure::Kind::bad_input ? 2 : 1;
  }
}
