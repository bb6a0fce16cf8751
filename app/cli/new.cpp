#include <fmt/format.h>

#include <regex>
#include <yoke/file.hpp>

#include "commands.hpp"
#include "load/deck.hpp"
#include "plugin/catalogue.hpp"
#include "plugin/installation.hpp"

namespace yoke::cli {
namespace {

namespace fs = std::filesystem;

/// The example that a template copies. It has that word, in lower case, only where the project's name belongs.
std::string example_for(const std::string& project_template) {
  return project_template == "conservation-law" ? "advection" : project_template == "grid" ? "conduction" : "heat";
}

void check_name(const std::string& name, const std::string& example) {
  constexpr std::size_t longest = 64;
  if (name.size() > longest || !std::regex_match(name, std::regex("[A-Za-z][A-Za-z0-9_-]*"))) {
    throw InputError(
        {"yoke new"}, fmt::format("\"{}\" cannot name a solver", name),
        "Start with a letter, and use up to 64 letters, digits, - and _. For example:  yoke new my-solver");
  }
  // CMake's own targets, and YAML's words for nothing.
  std::vector<std::string> taken = {"all",          "clean",       "help", "install", "package", "test",
                                    "stencil_test", "system_test", "null", "Null",    "NULL"};
  for (const Option& key : common_options()) taken.push_back(key->name);
  for (const Option& solver : PluginCatalogue().solver_options()) {
    if (solver->name != example) taken.push_back(solver->name);
  }
  if (std::count(taken.begin(), taken.end(), name) > 0) {
    throw InputError({"yoke new"}, fmt::format("\"{}\" is taken by a solver, a key of every deck, YAML or CMake", name),
                     "Choose another name.");
  }
}

std::string replace_all(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace

ExitStatus new_project(const Arguments& arguments) {
  fs::path folder = fs::path(arguments.name).lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  const std::string name = folder.filename();
  const std::string example = example_for(arguments.project_template);
  check_name(name, example);
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
    throw InputError({folder.string()}, "this is there already", "Choose another name, or remove it.");

  const fs::path prefix = installation_prefix();
  const fs::path source = prefix / "share/yoke/examples" / example;
  const fs::directory_iterator files(source, error);
  if (error) throw RunError("cannot read " + source.string() + ": " + error.message(), "Install Yoke again.");
  fs::create_directories(folder, error);
  if (error) throw write_error(folder, error.message());
  for (const fs::directory_entry& file : files) {
    if (!file.is_regular_file()) continue;
    const std::string text = replace_all(replace_all(read_file(file), example, name), "find_package(Yoke REQUIRED)",
                                         fmt::format("find_package(Yoke REQUIRED HINTS [=[{}]=])", prefix.string()));
    write_file(folder / replace_all(file.path().filename(), example, name), text);
  }
  fmt::print(
      "Wrote {0}. To build and test it:\n\n  cd {0}\n  cmake -B build && cmake --build build\n  yoke test {1}.yaml\n",
      folder.string(), name);
  return ExitStatus::Done;
}

}  // namespace yoke::cli
