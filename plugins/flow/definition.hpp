#pragma once

#include <yoke/flow/riemann_kind.hpp>
#include <yoke/fr_solver/deck/definition.hpp>

namespace yoke::flow {

/// What other plugins have added to flow.
struct Extensions {
  std::vector<RiemannKind> riemann_solvers;
  std::vector<std::any> others;  ///< Those that any system takes.

  /// Throws std::invalid_argument for a Riemann solver whose name is taken.
  Extensions with(const std::any& part) const;
};

/// Flow as a solver, but for its kernels.
SolverDefinition define_flow(const Extensions& extensions = {});
/// The same with the variables of `equations: rans`. Its keys include all of that one's.
SolverDefinition define_rans(const Extensions& extensions = {});

inline bool is_viscous(const Value& options) { return options["equations"].text() != "euler"; }
inline bool is_rans(const Value& options) { return options["equations"].text() == "rans"; }

}  // namespace yoke::flow
