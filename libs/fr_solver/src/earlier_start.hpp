#pragma once

#include <yoke/fr_solver/deck/definition.hpp>

namespace yoke::fr {

/// An initial state from another run's checkpoint, which `from` names.
struct EarlierStart {
  /// Interpolates it. Collective. Throws InputError.
  EarlierStart(const SolverDefinition& definition, const Value& options, const Value& from,
               const Discretisation& scheme, const Communicator& ranks);

  BlockValues solution;
  std::optional<int> inadmissible_element;  ///< The first on this rank.
  bool covers_mesh = true;  ///< Whether nearly all points lay in the earlier mesh or its periodic copies.
  bool is_of_other_equations = false;
  std::string report;  ///< For the log.
  std::vector<std::string> warnings;
};

}  // namespace yoke::fr
