#pragma once

#include <yoke/fr_solver/deck/definition.hpp>

#include "restart/earlier_system.hpp"

namespace yoke::fr {

/// An earlier run of the same solver that had other variables, as a laminar flow has beside a turbulent one. The
/// primitive variables carry over by their keys, and those that it lacks take their defaults.
class OtherEquations {
 public:
  /// `from` is the deck's key that names the run.
  OtherEquations(const CheckpointReader& checkpoint, int earlier_dim, const SolverDefinition& definition,
                 const SchemeSettings& settings, const Value& from);

  int earlier_variables() const { return earlier_.variables; }
  /// This run's state at a solution point, unless one of the two is not admissible.
  std::optional<StoredValues> state_at(const double* earlier, const Block& block, int element, int point) const;

 private:
  const CompiledSystem& present_;
  CompiledSystem earlier_;
  std::vector<int> sources_;  ///< The place of each primitive variable among the earlier ones, or -1.
  StoredValues defaults_{};
};

}  // namespace yoke::fr
