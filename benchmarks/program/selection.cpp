#include "program/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <layoutbench/schedule.hpp>

#include "core/bad_input.hpp"
#include "inputs/inputs.hpp"
#include "scenarios/scenarios.hpp"

namespace layoutbench::bench {
namespace {

using Names = std::vector<std::string>;

void require_known(const Names& asked, const Names& known, const char* what) {
  for (const std::string& name : asked) {
    if (contains(known, name)) continue;
    throw BadInput(
        fmt::format("there is no {} '{}'. Choose from: {}", what, name, fmt::join(known, ", ")));
  }
}

void add_new(Names& names, const Names& more) {
  for (const std::string& name : more) {
    if (!contains(names, name)) names.push_back(name);
  }
}

void check_names(const Settings& settings, const Catalogue& catalogue) {
  Names scenarios;
  Names layouts;
  Names kernels;
  for (const LayoutEntry& layout : catalogue.layouts) layouts.emplace_back(layout.info.name);
  for (const KernelEntry& kernel : catalogue.kernels) {
    if (kernel.info.name != first_touch_name) kernels.emplace_back(kernel.info.name);
  }
  for (const Scenario& scenario : catalogue.scenarios) {
    scenarios.push_back(scenario.name);
    add_new(layouts, scenario.own_layouts);
    add_new(kernels, scenario.own_kernels);
  }
  scenarios.emplace_back("all");
  kernels.emplace_back("all");
  if (!settings.scenario.empty()) require_known({settings.scenario}, scenarios, "scenario");
  require_known(settings.layouts, layouts, "layout");
  require_known(settings.kernels, kernels, "kernel");
  // A single workload's own kernels are known only once it is made.
  if (settings.scenario == "all" && settings.kernel_file.empty()) {
    kernels.pop_back();
    require_launches_of(settings, kernels);
  }
}

void check_schedules(const Settings& settings) {
  Names known;
  for (const Schedule& schedule : all_schedules()) known.emplace_back(schedule.name());
  known.emplace_back("lanes");
  require_known(settings.schedules, known, "schedule");
}

void check_use(const Settings& settings) {
  const auto is_zero = [](const auto& named) { return named.second == 0; };
  if (settings.use == Use::resident && settings.launches == 0 &&
      std::ranges::all_of(settings.kernel_launches, is_zero)) {
    throw BadInput("--use resident counts only launches, and --launches leaves none");
  }
}

std::vector<Scenario> chosen_scenarios(const Settings& settings, const Catalogue& catalogue) {
  if (!settings.input.empty()) return {{settings.input, "", "", file_workload}};
  if (settings.scenario.empty()) {
    return {settings.shape.empty() ? catalogue.scenarios.front()
                                   : Scenario{"shape", "", "", shape_workload}};
  }
  std::vector<Scenario> chosen = catalogue.scenarios;
  std::erase_if(chosen, [&](const Scenario& scenario) {
    return settings.scenario != "all" && settings.scenario != scenario.name;
  });
  return chosen;
}

}  // namespace

void require_launches_of(const Settings& settings, const Names& kernels) {
  for (const auto& [name, count] : settings.kernel_launches) {
    if (contains(kernels, name)) continue;
    throw BadInput(fmt::format("--launches names '{}', which is not among the kernels that run: {}",
                               name, fmt::join(kernels, ", ")));
  }
}

Selection::Selection(const Context& context)
    : settings_(context.settings), filter_excludes_(settings_.filter.starts_with('-')) {
  check_names(settings_, context.catalogue);
  check_schedules(settings_);
  check_use(settings_);
  // Every scenario would refuse a bad SPEC in turn.
  if (settings_.scenario == "all" && !settings_.shape.empty()) {
    generate_shape(settings_.shape, settings_.seed);
  }
  scenarios_ = chosen_scenarios(settings_, context.catalogue);
  const std::string pattern = settings_.filter.substr(filter_excludes_ ? 1 : 0);
  try {
    filter_.assign(pattern.empty() || pattern == "all" ? "." : pattern, std::regex::extended);
  } catch (const std::regex_error& error) {
    throw BadInput(fmt::format("--benchmark_filter: '{}' is not a regular expression: {}", pattern,
                               error.what()));
  }
}

bool Selection::includes(const std::string& workload_name, const CasePlan& plan) const {
  // --peers is what selects the peers, whichever layouts they are to stand beside.
  const bool is_listed = contains(settings_.variants, plan.variant) &&
                         (settings_.layouts.empty() || contains(settings_.layouts, plan.layout));
  const std::string name =
      fmt::format("{}/{}/{}", workload_name, plan.layout, name_of(plan.variant));
  return (is_listed || is_peer(plan.layout)) &&
         std::regex_search(name, filter_) != filter_excludes_;
}

}  // namespace layoutbench::bench
