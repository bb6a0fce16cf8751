#include <fmt/format.h>

#include "commands.hpp"
#include "deck/reference.hpp"
#include "plugin/catalogue.hpp"

namespace yoke::cli {
namespace {

void list(const std::vector<Plugin>& plugins) {
  if (plugins.empty()) fmt::print("No plugin was found. YOKE_PLUGIN_PATH adds folders to search.\n");
  for (const Plugin& plugin : plugins) {
    fmt::print("{}  {}\n", plugin.name, plugin.file.string());
    if (!plugin.problem.empty()) fmt::print("  refused: {}\n", plugin.problem);
    for (const SolverType& solver : plugin.registry.solvers()) {
      fmt::print("  solver {}: {}\n", solver.options->name, solver.options->help);
    }
    for (const Command& command : plugin.registry.commands())
      fmt::print("  command {}: {}\n", command.name, command.help);
  }
}

void show_options(const std::vector<Plugin>& plugins, const std::string& name) {
  std::vector<std::string> known;
  std::string text;
  for (const Plugin& plugin : plugins) {
    known.push_back(plugin.name);
    if (plugin.name == name && !plugin.problem.empty()) {
      throw InputError({plugin.file.string()}, "this plugin cannot be used: " + plugin.problem,
                       "Build it again against this Yoke.");
    }
    for (const SolverType& solver : plugin.registry.solvers()) {
      if (plugin.name == name || solver.options->name == name) text += options_as_text(solver.options);
    }
  }
  if (text.empty()) throw InputError({"yoke plugins"}, "unknown plugin \"" + name + '"', suggest_name(name, known));
  fmt::print("{}", text);
}

}  // namespace

ExitStatus plugins(const Arguments& arguments) {
  PluginCatalogue catalogue;
  if (arguments.plugin.empty()) {
    list(catalogue.load_all());
  } else {
    show_options(catalogue.load_all(), arguments.plugin);
  }
  return ExitStatus::Done;
}

}  // namespace yoke::cli
