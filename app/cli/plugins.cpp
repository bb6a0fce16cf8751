#include <fmt/format.h>

#include "commands.hpp"
#include "deck/reference.hpp"
#include "plugin/catalogue.hpp"

namespace yoke::cli {
namespace {

void print_entry(const Plugin& plugin) {
  fmt::print("{}  {}\n", plugin.name, plugin.file.string());
  if (!plugin.usable()) fmt::print("  refused: {}\n", plugin.problem.cause);
  for (const SolverType& solver : plugin.registry.solvers())
    fmt::print("  solver {}: {}\n", solver.options->name, solver.options->help);
  for (const Command& command : plugin.registry.commands())
    fmt::print("  command {}: {}\n", command.name, command.help);
  for (const Part& part : plugin.registry.parts()) fmt::print("  for {}: {}\n", plugin.extends, part.description);
}

void show_options(const std::vector<Plugin>& plugins, const std::vector<Option>& solvers, const std::string& name) {
  std::vector<std::string> known;
  std::vector<std::string> wanted = {name};
  for (const Plugin& plugin : plugins) {
    known.push_back(plugin.name);
    if (plugin.name != name) continue;
    if (!plugin.usable()) throw InputError({"yoke plugins"}, plugin.refusal(), plugin.problem.remedy);
    if (plugin.registry.solvers().empty()) print_entry(plugin);
    for (const SolverType& solver : plugin.registry.solvers()) wanted.push_back(solver.options->name);
  }
  for (const Option& solver : solvers) {
    known.push_back(solver->name);
    if (std::count(wanted.begin(), wanted.end(), solver->name) > 0) fmt::print("{}", options_as_text(solver));
  }
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
  if (std::count(known.begin(), known.end(), name) == 0)
    throw InputError({"yoke plugins"}, "unknown plugin \"" + name + '"', suggest_name(name, known));
}

}  // namespace

ExitStatus plugins(const Arguments& arguments) {
  PluginCatalogue catalogue;
  // This comes first, since it may refuse extensions.
  const std::vector<Option> solvers = catalogue.solver_options();
  const std::vector<Plugin>& found = catalogue.load_all();
  if (!arguments.name.empty()) {
    show_options(found, solvers, arguments.name);
  } else if (found.empty()) {
    fmt::print("No plugin was found. YOKE_PLUGIN_PATH adds folders to search.\n");
  } else {
    std::for_each(found.begin(), found.end(), print_entry);
  }
  return ExitStatus::Done;
}

}  // namespace yoke::cli
