#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <yoke/registry.hpp>

namespace yoke {

/// A library on the search path. It is loaded only if its fingerprint matches, and is never unloaded.
struct Plugin {
  struct Problem {
    std::string cause;
    std::string remedy;
  };

  /// Reads the file, and runs none of its code.
  explicit Plugin(std::filesystem::path path);
  /// Fills in the registry or the problem, the first time.
  void load();
  void refuse(Problem why);

  bool usable() const { return problem.cause.empty(); }
  /// It needs no loading.
  bool may_have_command(const std::string& command) const;
  /// "the plugin FILE cannot be used: CAUSE"
  std::string refusal() const;

  std::filesystem::path file;
  std::string name;
  std::string extends;                  ///< The solver that it adds parts to, or empty.
  std::optional<std::string> commands;  ///< Their names, if the file lists them.
  Problem problem;
  bool loaded = false;
  Registry registry;
};

}  // namespace yoke
