#include "survey/pairs.hpp"

#include <fmt/format.h>

#include "nested/nested_case.hpp"
#include "output/statistics.hpp"

namespace layoutbench::bench {
namespace {

constexpr int most_samples = 5;
/// The textbook's `col_sum` takes seconds on a few long columns, and one sample of that will do.
constexpr double enough_seconds = 0.25;

struct Trial {
  const HostData& data;
  const CompiledKernel& compiled;
  Kernel& kernel;
  Subject& subject;
  KernelTimer& timer;

  /// This launch also loads the code and fills the scratch pool.
  void verify(Variant variant) const {
    subject.variant = variant;
    subject.array.upload(data.bytes(), subject.stream);
    kernel.poison(subject);
    compiled.launch(kernel, subject);
    subject.launches = 1;
    kernel.verify(subject);
  }

  double seconds(Variant variant) const {
    subject.variant = variant;
    timer.flush_cache(subject.stream);
    return timer.time(subject.stream, true, [&] { compiled.launch(kernel, subject); });
  }
};

KernelPair measure(const Trial& trial, std::string_view name) {
  const std::string layout = trial.subject.layout.info.name;
  trial.kernel.prepare(trial.subject);
  for (const Variant variant : {Variant::textbook, Variant::tuned}) {
    try {
      trial.verify(variant);
    } catch (const WrongResult& wrong) {
      throw WrongResult(fmt::format("wrong result of {} on {}/{}: {}", name, layout,
                                    name_of(variant), wrong.what()));
    }
  }
  std::vector<double> textbook;
  std::vector<double> tuned;
  double spent = 0;
  for (int i = 0; i < most_samples && spent < enough_seconds; ++i) {
    textbook.push_back(trial.seconds(Variant::textbook));
    tuned.push_back(trial.seconds(Variant::tuned));
    spent += textbook.back() + tuned.back();
  }
  return {layout, std::string(name), Summary(textbook).median, Summary(tuned).median};
}

}  // namespace

std::vector<KernelPair> measure_pairs(const Context& context, const HostData& nested,
                                      KernelTimer& timer, Index most_array_bytes) {
  const HostData flattened = nested.flattened();
  KernelCache cache;
  std::vector<KernelPair> pairs;
  for (const LayoutEntry& layout : context.catalogue.layouts) {
    if (!contains(context.settings.layouts, layout.info.name)) continue;
    const HostData& data = takes_flattened(layout, nested) ? flattened : nested;
    const Request request{data.shape(), bytes_of(data.type()), {}, context.runtime};
    if (!layout.info.why_not(request).empty()) continue;
    if (layout.needed_bytes(request) > most_array_bytes) continue;
    const auto array = layout.make(request);
    array->upload_index(request.stream);
    for (const KernelEntry& entry : context.catalogue.kernels) {
      const CompiledKernel* compiled = entry.find(data, layout);
      if (entry.info.name == first_touch_name || compiled == nullptr) continue;
      if (!entry.why_not(data).empty()) continue;
      Subject subject{layout, *array, request.stream};
      Kernel& kernel = cache.get(entry, *compiled, data, request.stream);
      pairs.push_back(measure({data, *compiled, kernel, subject, timer}, entry.info.name));
    }
  }
  return pairs;
}

}  // namespace layoutbench::bench
