#pragma once

#include <cstdint>
#include <vector>
#include <yoke/time/integrator.hpp>

namespace yoke::stepping {

/// Elements of one size, one after another in a vector, each as [stored value][point].
struct ElementRun {
  std::int64_t offset;
  int count;
  int points;
};

/// How a rank's part of a vector falls into elements, whose unknowns are coupled far more strongly to each other than
/// to the rest.
struct ElementLayout {
  std::int64_t size = 0;  ///< Of a vector, which may have gaps between the runs.
  int variables = 0;
  int stored = 0;  ///< The variables, and then values that do not change.
  std::vector<ElementRun> runs;
  /// Of each element, run by run. Neighbours differ, on whichever ranks they are.
  std::vector<int> colours;
  int mass = -1;  ///< The variable that walls hold in, if there is one.
};

/// f in f(u) = 0, where du/dt = f(u) would settle. Vectors are on the device, and every call is collective.
class SteadyProblem {
 public:
  virtual ~SteadyProblem() = default;
  virtual void evaluate(const double* solution, double* rate) = 0;
  /// On this rank.
  virtual bool is_admissible(double* solution) = 0;
  /// Gives each entry the volume that its point stands for.
  virtual void find_volumes(double* volumes) = 0;
  /// Called whenever the solver returns, with the solution as it then is.
  virtual void accept(double* /*solution*/) {}
};

struct SteadySettings {
  double tolerance = 1e-10;  ///< The factor by which the residual must fall.
  int krylov_vectors = 200;
};

/// All that a steady solve needs, besides the solution, to go on.
struct SteadyState {
  std::vector<double> scales;  ///< A typical size of each variable.
  double first_residual = 0;   ///< 0 until it is measured.
  double cfl = 0;              ///< 0 for the usual start.
};

struct SteadyReport {
  double residual = 0;  ///< The root mean square of f over the scales, as a share of the first.
  double least_residual = 0;
  double cfl = 0;
  double step = 0;                    ///< The fraction of the last Newton step that was taken.
  bool met_unphysical_state = false;  ///< Whether one has cut a step short since the residual last fell.
  int linear_iterations = 0;
  bool has_converged = false;
  bool has_stalled = false;
};

/// Each `step` is one iteration, whatever its time and length. Every call is collective.
class SteadySolver : public Integrator {
 public:
  /// Comes before the first step, with the solution in place.
  virtual void start(SteadyState state) = 0;
  virtual const SteadyState& state() const = 0;
  virtual const SteadyReport& report() const = 0;
  /// The variables whose totals no boundary or source changes. The solver keeps those totals.
  virtual const std::vector<int>& conserved() const = 0;
  /// To the solution that had the least residual since `start`.
  virtual void return_to_best() = 0;

  double step_error(const StepControl& /*control*/) final { return 0; }
  void accept_step() final {}
  void reject_step() final {}
  double spectral_radius() final { return 0; }
};

/// What `make_newton_krylov` allocates on the device.
std::size_t newton_krylov_bytes(const ElementLayout& layout, const SteadySettings& settings);

}  // namespace yoke::stepping
