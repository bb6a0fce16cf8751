#pragma once

#include <cmath>
#include <vector>
#include <yoke/time/integrator.hpp>
#include <yoke/time/steady_problem.hpp>

namespace yoke::stepping {

inline constexpr double first_cfl = 10;

struct SteadySettings {
  double tolerance = 1e-10;  ///< The factor by which the residual must fall.
  int krylov_vectors = 40;
};

/// All that a steady solve needs, besides the solution, to go on.
struct SteadyState {
  /// What the residual divides each variable's f by: a typical size. It is 0 for one that nothing has moved from 0.
  std::vector<double> scales;
  std::vector<double> first_rates;  ///< The root mean square of each variable's f in the initial state.
  double first_stiffness = 0;       ///< The residual that noise as large as the scales would add there.
  double cfl = 0;                   ///< 0 for the usual start, which is at the lowest order.
  /// Whether the solution is the answer of a nearby problem. Its residual may be small before it has followed the
  /// difference at all, so that residual must fall too.
  bool is_guess = false;

  /// By the present scales.
  double first_residual() const {
    double sum = 0;
    for (std::size_t v = 0; v < scales.size(); ++v) sum += scales[v] > 0 ? std::pow(first_rates[v] / scales[v], 2) : 0;
    return std::sqrt(sum);
  }
};

/// How many iterations there have been since the residual last fell, and how many of them met each trouble.
struct Setbacks {
  int iterations = 0;
  int unphysical = 0;  ///< The step led towards a state that is not physical.
  int unsolved = 0;    ///< GMRES did little.
  int shortened = 0;   ///< The line search cut the step.
};

struct SteadyReport {
  double residual = 0;  ///< The root mean square of f over the scales, as a share of the first.
  double min_residual = 0;
  bool is_best = true;  ///< Whether the solution is the one with the least residual.
  double cfl = 0;
  double step = 0;  ///< The fraction of the last Newton step that was taken.
  int order = -1;   ///< That of the last step, while it is below the problem's own. Otherwise -1.
  int linear_iterations = 0;
  /// Whether the last step was nearly Newton's own: of the problem's equations, long, well solved and taken whole.
  bool was_newtons = false;
  Setbacks setbacks;
  bool has_converged = false;
  bool has_stalled = false;
};

/// Each `step` is one iteration, whatever its time and length. Every call is collective.
class SteadySolver : public Integrator {
 public:
  /// The state of a solve that begins with the present solution.
  virtual SteadyState measure(const std::vector<double>& sizes) = 0;
  /// Comes before the first step, with the solution in place.
  virtual void start(SteadyState state) = 0;
  virtual const SteadyState& state() const = 0;
  virtual const SteadyReport& report() const = 0;
  /// The variables whose totals no boundary or source changes, in some region. The solver keeps those totals.
  virtual const std::vector<int>& conserved() const = 0;
  /// For each variable, its root mean square now, over its scale or over that at `start` if that is larger.
  virtual std::vector<double> growth() const = 0;
  /// Each of this rank's elements' share of the square of the residual.
  virtual std::vector<double> residual_shares() const = 0;
  /// To the solution that had the least residual since `start`.
  virtual void return_to_best() = 0;

  double step_error(const StepControl& /*control*/) final { return 0; }
  void accept_step() final {}
  void reject_step() final {}
  Rates rates(double /*time*/) final { return {0, 0}; }
};

/// What `make_newton_krylov` allocates on the device, besides its preconditioner.
std::size_t newton_krylov_bytes(const ElementLayout& layout, const SteadySettings& settings);

}  // namespace yoke::stepping
