#include "plugin/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include "plugin/installation.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> search_path(const std::vector<fs::path>& deck_folders) {
  std::vector<fs::path> folders;
  const char* variable = std::getenv("YOKE_PLUGIN_PATH");
  std::istringstream entries(variable != nullptr ? variable : "");
  for (std::string entry; std::getline(entries, entry, ':');) {
    if (!entry.empty()) folders.emplace_back(entry);
  }
  folders.insert(folders.end(), deck_folders.begin(), deck_folders.end());
  folders.push_back(installation_prefix() / "lib/yoke");
  return folders;
}

const SolverType* solver_in(const Plugin& plugin, const std::string& name) {
  const auto& solvers = plugin.registry.solvers();
  const auto found =
      std::find_if(solvers.begin(), solvers.end(), [&](const SolverType& type) { return type.options->name == name; });
  return found == solvers.end() ? nullptr : &*found;
}

}  // namespace

PluginCatalogue::PluginCatalogue(const std::vector<fs::path>& deck_folders) {
  std::set<fs::path> seen;
  for (const fs::path& folder : search_path(deck_folders)) {
    std::error_code ignored;
    const std::set<fs::path> files(fs::directory_iterator(folder, ignored), fs::directory_iterator());
    for (const fs::path& file : files) {
      if (file.extension() != ".so" || !fs::is_regular_file(file, ignored)) continue;
      if (seen.insert(fs::canonical(file)).second) plugins_.emplace_back(fs::absolute(file));
    }
  }
  refuse_namesakes();
}

/// Taking the first would let a forgotten copy stand in for the one that its author has just built.
void PluginCatalogue::refuse_namesakes() {
  for (auto first = plugins_.begin(); first != plugins_.end(); ++first) {
    if (!first->usable()) continue;
    for (auto second = first + 1; second != plugins_.end(); ++second) {
      if (!second->usable() || second->name != first->name) continue;
      for (const auto& [one, other] : {std::pair(first, second), std::pair(second, first)}) {
        one->refuse({fmt::format("{} is also named \"{}\"", other->file.string(), one->name),
                     "Take one of the two off the search path, or rename it."});
      }
    }
  }
}

std::vector<const Plugin*> PluginCatalogue::providers_of(const std::string& solver) const {
  std::vector<const Plugin*> providers;
  for (const Plugin& plugin : plugins_) {
    if (solver_in(plugin, solver) != nullptr) providers.push_back(&plugin);
  }
  return providers;
}

SolverType PluginCatalogue::with_extensions(SolverType solver) {
  const std::string name = solver.options->name;
  for (Plugin& plugin : plugins_) {
    if (plugin.extends != name) continue;
    plugin.load();
    try {
      SolverType extended = solver;
      for (const Part& part : plugin.registry.parts()) {
        if (!extended.with_part) throw std::invalid_argument(name + " takes no extensions");
        extended = extended.with_part(part.contents);
      }
      solver = std::move(extended);
    } catch (const std::exception& error) {
      plugin.refuse({error.what(), "Mend it, or take it off the search path."});
    }
  }
  return solver;
}

SolverType PluginCatalogue::solver(const Value& name) {
  // Trying the namesake first keeps other plugins' code out of the process.
  for (Plugin& plugin : plugins_) {
    if (plugin.name != name.text()) continue;
    plugin.load();
    if (!plugin.usable()) name.fail(plugin.refusal(), plugin.problem.remedy);
  }
  if (providers_of(name.text()).empty()) load_all();
  const auto providers = providers_of(name.text());
  if (providers.size() == 1) return with_extensions(*solver_in(*providers[0], name.text()));
  if (providers.size() > 1) {
    name.fail(fmt::format("both {} and {} have a solver \"{}\"", providers[0]->file.string(),
                          providers[1]->file.string(), name.text()),
              "Take one off the search path, or rename its solver.");
  }
  std::vector<std::string> known;
  for (const Option& options : solver_options()) known.push_back(options->name);
  name.fail(fmt::format("unknown solver \"{}\"", name.text()),
            suggest_name(name.text(), known) + " The deck's `plugins` and YOKE_PLUGIN_PATH add folders to search." +
                refusals());
}

std::vector<std::string> PluginCatalogue::refused_extensions(const std::string& solver) const {
  std::vector<std::string> lines;
  for (const Plugin& plugin : plugins_) {
    if (plugin.extends == solver && !plugin.usable()) lines.push_back("Note: " + plugin.refusal());
  }
  return lines;
}

std::string PluginCatalogue::refusals() const {
  std::string lines;
  for (const Plugin& plugin : plugins_) {
    if (!plugin.usable()) lines += "\n  Note: " + plugin.refusal();
  }
  return lines;
}

std::optional<Command> PluginCatalogue::command(const std::string& name) {
  std::optional<Command> found;
  fs::path provider;
  for (Plugin& plugin : plugins_) {
    if (plugin.may_have_command(name)) plugin.load();
    for (const Command& command : plugin.registry.commands()) {
      if (command.name != name) continue;
      if (found) {
        throw InputError(
            {"yoke"},
            fmt::format("both {} and {} have a command \"{}\"", provider.string(), plugin.file.string(), name),
            "Take one off the search path, or rename its command.");
      }
      found = command;
      provider = plugin.file;
    }
  }
  return found;
}

const std::vector<Plugin>& PluginCatalogue::load_all() {
  for (Plugin& plugin : plugins_) plugin.load();
  return plugins_;
}

std::vector<Option> PluginCatalogue::solver_options() {
  std::vector<SolverType> solvers;
  for (const Plugin& plugin : load_all())
    solvers.insert(solvers.end(), plugin.registry.solvers().begin(), plugin.registry.solvers().end());
  std::vector<Option> options;
  options.reserve(solvers.size());
  for (const SolverType& solver : solvers) options.push_back(with_extensions(solver).options);
  return options;
}

std::vector<Command> PluginCatalogue::commands() {
  std::vector<Command> commands;
  for (const Plugin& plugin : load_all()) {
    commands.insert(commands.end(), plugin.registry.commands().begin(), plugin.registry.commands().end());
  }
  return commands;
}

}  // namespace yoke
