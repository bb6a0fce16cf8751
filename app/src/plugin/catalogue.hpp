#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <yoke/registry.hpp>

namespace yoke {

struct Plugin {
  std::filesystem::path file;
  std::string name;
  std::string problem;  ///< Why it cannot be used, or empty.
  bool loaded = false;
  Registry registry;
};

/// The plugins in YOKE_PLUGIN_PATH, in the deck's folders and in the installation.
/// A library is loaded only when it is needed and its fingerprint matches, and is never unloaded.
class PluginCatalogue {
 public:
  explicit PluginCatalogue(const std::vector<std::filesystem::path>& deck_folders = {});

  /// The solver that a deck's `solver` key names. Throws InputError.
  SolverType solver(const Value& name);
  const std::vector<Plugin>& load_all();
  /// The options of the solvers of all usable plugins.
  std::vector<Option> solver_options();
  /// The commands of all usable plugins, in the order of the search path.
  std::vector<Command> commands();

 private:
  void add(const std::filesystem::path& file);
  std::vector<const Plugin*> providers_of(const std::string& solver) const;

  std::vector<Plugin> plugins_;
};

}  // namespace yoke
