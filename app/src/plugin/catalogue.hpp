#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "plugin/plugin_file.hpp"

namespace yoke {

/// The plugins in YOKE_PLUGIN_PATH, in the deck's folders and in the installation. Each is loaded only when needed.
class PluginCatalogue {
 public:
  explicit PluginCatalogue(const std::vector<std::filesystem::path>& deck_folders = {});

  /// The solver that a deck's `solver` key names, with its extensions. Throws InputError.
  SolverType solver(const Value& name);
  /// A line for each extension of this solver that had to be left out.
  std::vector<std::string> refused_extensions(const std::string& solver) const;
  /// The command of this name, if a usable plugin has one. Throws InputError if two have.
  std::optional<Command> command(const std::string& name);

  const std::vector<Plugin>& load_all();
  /// The options of the solvers of all usable plugins, with their extensions.
  std::vector<Option> solver_options();
  /// The commands of all usable plugins, in the order of the search path.
  std::vector<Command> commands();
  /// For the end of a remedy: a line for each refused plugin.
  std::string refusals() const;

 private:
  void refuse_namesakes();
  std::vector<const Plugin*> providers_of(const std::string& solver) const;
  SolverType with_extensions(SolverType solver);

  std::vector<Plugin> plugins_;
};

}  // namespace yoke
