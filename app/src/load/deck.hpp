#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <yoke/registry.hpp>

#include "deck/node.hpp"

namespace yoke {

/// A validated deck, with the solver that it names.
struct Deck {
  Value root;
  SolverType solver;
  std::shared_ptr<const DeckNode> tree;   ///< What `root` shows: the deck with its overrides and defaults.
  std::shared_ptr<const DeckNode> given;  ///< With its overrides, and before validation.
  std::filesystem::path file;
  std::vector<std::string> notes;  ///< Lines for the user, on the extensions that were left out.

  Value solver_options() const { return root[solver.options->name]; }
  Precision precision() const;
  const DeckNode& solver_block() const { return *tree->find(solver.options->name); }
  /// Validates another tree for the same solver, in place of `given`. Throws InputError.
  Deck with_tree(const DeckNode& other) const;
  /// Collective.
  std::unique_ptr<Solver> create_solver(const Communicator& ranks, bool will_restore = false,
                                        const std::optional<std::filesystem::path>& neighbour = {}) const;
};

/// The keys of every deck, besides the solver's block.
std::vector<Option> common_options();

/// Reads a deck, applies each `a.b=VALUE`, loads the solver's plugin and validates the whole. Throws InputError.
Deck load_deck(const std::filesystem::path& path, const std::vector<std::string>& overrides);

/// The same for YAML that is in no file. Its paths are relative to the working folder.
Deck parse_deck(const std::string& text, const std::vector<std::string>& overrides);

/// A deck's tags, for which no plugin is needed. Throws InputError.
std::vector<std::string> read_tags(const std::filesystem::path& path);

/// The `backend` block of a deck that has nothing but these overrides.
Value load_backend(const std::vector<std::string>& overrides);

}  // namespace yoke
