#include "plugin/catalogue.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include "plugin/elf_note.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

fs::path bundled_folder() {
  Dl_info libyoke{};
  ::dladdr(reinterpret_cast<const void*>(&bundled_folder), &libyoke);
  return fs::weakly_canonical(libyoke.dli_fname).parent_path() / "yoke";
}

std::vector<fs::path> search_path(const std::vector<fs::path>& deck_folders) {
  std::vector<fs::path> folders;
  const char* variable = std::getenv("YOKE_PLUGIN_PATH");
  std::istringstream entries(variable != nullptr ? variable : "");
  for (std::string entry; std::getline(entries, entry, ':');) {
    if (!entry.empty()) folders.emplace_back(entry);
  }
  folders.insert(folders.end(), deck_folders.begin(), deck_folders.end());
  folders.push_back(bundled_folder());
  return folders;
}

std::string mismatch(Fingerprint plugin) {
  for (const auto& [field, value] : parse_fingerprint(host_fingerprint())) {
    if (plugin[field] != value) {
      return fmt::format("it was built with {} {}, and this Yoke with {}", field, plugin[field], value);
    }
  }
  return "";
}

void load(Plugin& plugin) {
  if (plugin.loaded || !plugin.problem.empty()) return;
  void* library = ::dlopen(plugin.file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? ::dlsym(library, "yoke_register_plugin") : nullptr;
  if (entry == nullptr) {
    plugin.problem = fmt::format("it does not load: {}", ::dlerror());
    return;
  }
  try {
    reinterpret_cast<void (*)(Registry&)>(entry)(plugin.registry);
    plugin.loaded = true;
  } catch (const std::exception& error) {
    plugin.problem = fmt::format("its entry point failed: {}", error.what());
    plugin.registry = {};
  }
}

const SolverType* find_solver(const Plugin& plugin, const std::string& name) {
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
      if (seen.insert(fs::canonical(file)).second) add(fs::absolute(file));
    }
  }
}

void PluginCatalogue::add(const fs::path& file) {
  Plugin& plugin = plugins_.emplace_back();
  plugin.file = file;
  plugin.name = file.stem().string();
  try {
    Fingerprint fingerprint = read_fingerprint(file);
    plugin.name = fingerprint["name"];
    plugin.problem = mismatch(fingerprint);
  } catch (const std::runtime_error& error) {
    plugin.problem = error.what();
  }
}

std::vector<const Plugin*> PluginCatalogue::providers_of(const std::string& solver) const {
  std::vector<const Plugin*> providers;
  for (const Plugin& plugin : plugins_) {
    if (find_solver(plugin, solver) != nullptr) providers.push_back(&plugin);
  }
  return providers;
}

SolverType PluginCatalogue::solver(const Value& name) {
  // Trying the namesake first keeps other plugins' code out of the process.
  for (Plugin& plugin : plugins_) {
    if (plugin.name != name.text()) continue;
    load(plugin);
    if (!plugin.problem.empty()) {
      name.fail(fmt::format("the plugin {} cannot be used: {}", plugin.file.string(), plugin.problem),
                "Build it again against this Yoke, or take it off the search path.");
    }
  }
  if (providers_of(name.text()).empty()) load_all();
  const auto providers = providers_of(name.text());
  if (providers.size() == 1) return *find_solver(*providers[0], name.text());
  if (providers.size() > 1) {
    name.fail(fmt::format("both {} and {} have a solver \"{}\"", providers[0]->file.string(),
                          providers[1]->file.string(), name.text()),
              "Take one off the search path, or rename its solver.");
  }
  std::vector<std::string> known;
  for (const Option& options : solver_options()) known.push_back(options->name);
  name.fail(fmt::format("unknown solver \"{}\"", name.text()),
            suggest_name(name.text(), known) +
                " `yoke plugins` shows what was found and refused; YOKE_PLUGIN_PATH adds folders.");
}

const std::vector<Plugin>& PluginCatalogue::load_all() {
  std::for_each(plugins_.begin(), plugins_.end(), load);
  return plugins_;
}

std::vector<Option> PluginCatalogue::solver_options() {
  std::vector<Option> options;
  for (const Plugin& plugin : load_all()) {
    for (const SolverType& solver : plugin.registry.solvers()) options.push_back(solver.options);
  }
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
