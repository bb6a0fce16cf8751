#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <yoke/registry.hpp>

namespace yoke {

/// A validated deck, with the solver that it names.
struct Deck {
  Value root;
  SolverType solver;
  std::string resolved;  ///< As YAML, with the overrides and the defaults.

  Value solver_options() const { return root[solver.options->name]; }
  Precision precision() const;
  /// Collective.
  std::unique_ptr<Solver> create_solver(const Communicator& ranks) const;
};

/// The keys of every deck, besides the solver's block.
std::vector<Option> common_options();

/// Reads a deck, applies each `a.b=VALUE`, loads the solver's plugin and validates the whole. Throws InputError.
Deck load_deck(const std::filesystem::path& path, const std::vector<std::string>& overrides);

/// The `backend` block of a deck that has nothing but these overrides.
Value load_backend(const std::vector<std::string>& overrides);

}  // namespace yoke
