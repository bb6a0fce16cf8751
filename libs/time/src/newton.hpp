#pragma once

#include <yoke/multigrid/multigrid.hpp>

#include "gmres.hpp"
#include "steady_vectors.hpp"
#include "totals.hpp"

namespace yoke::stepping {

/// The linear algebra of a Newton step for an implicit scheme: (shift - df/du) change = right. GMRES multiplies by
/// df/du through differences of f, so the step is right however old the preconditioner is. It reads the vectors'
/// `solution`, `rate`, `scales`, `weights` and `shifts`, and spoils the two trial ones. Every call is collective.
class Newton {
 public:
  Newton(SteadyProblem& problem, const ElementLayout& layout, const SteadyVectors& vectors, const Totals& totals,
         int krylov_vectors, const Communicator& ranks);

  /// Below the full degree, it solves the equations projected on those functions, and changes only them.
  multigrid::Degree degree() const { return preconditioner_.degree(); }
  void set_degree(multigrid::Degree degree) { preconditioner_.set_degree(degree); }
  void project(const Vector& vector) const { preconditioner_.project(vector); }

  /// Forms the preconditioner's Jacobian at the solution, and sets the vectors' `stiffness`. The variables have those
  /// `scales`, and `rate` is a typical eigenvalue.
  void linearise(const std::vector<double>& scales, double rate);
  /// With the present shifts. It comes once after each `linearise`.
  void factor();
  /// Sets the vectors' `change`, which keeps the conserved totals. `right` must have been projected.
  Gmres::Outcome solve(const Vector& right, double tolerance);

 private:
  /// Leaves the matrix times `x` in the vectors' `trial_rate`. `x` is over the scales.
  void multiply(const Floats& x) const;
  /// Takes from `x` what it would add to the conserved totals.
  void keep_totals(const Floats& x) const;

  SteadyProblem& problem_;
  const SteadyVectors& vectors_;
  const Totals& totals_;
  Communicator ranks_;
  std::unique_ptr<multigrid::Linearisation> probed_;
  multigrid::Multigrid preconditioner_;
  Gmres gmres_;
  Floats weighted_;        ///< GMRES's right-hand side, and then its solution.
  Floats unweighted_;      ///< The preconditioner's right-hand side.
  bool is_fresh_ = false;  ///< Whether no solve has used the Jacobian yet.
  double rate_ = 1;
  double mean_stiffness_ = 0;
};

}  // namespace yoke::stepping
