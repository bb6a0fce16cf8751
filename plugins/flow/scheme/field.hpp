#pragma once

#include <memory>
#include <optional>
#include <yoke/context.hpp>

#include "survey/surveyor.hpp"

namespace yoke::flow {

/// The first place where a solution went wrong on this rank.
struct Fault {
  int step;  ///< As given to `Field::step`.
  int element;
  bool is_finite;  ///< Then a density or a pressure is not positive.
};

/// A rank's part of the solution, on its device. This is all that code outside nvcc sees of it.
class Field {
 public:
  virtual ~Field() = default;

  /// Sets the initial state. A point whose density or pressure is not positive is a fault.
  virtual void initialise() = 0;
  virtual BlockValues solution() = 0;
  /// One that is not exactly what a step left may need the entropy filter. Collective.
  virtual void set_solution(const BlockValues& values, bool left_by_a_step) = 0;
  /// Queues one step. Collective.
  virtual void step(double time, double dt, int step_label) = 0;
  /// With an embedded scheme, each step must be judged: this rank's sum or greatest of the squared errors, each over
  /// its tolerance.
  virtual double step_error(const StepControl& control) = 0;
  virtual void accept_step() = 0;
  /// Collective.
  virtual void reject_step() = 0;
  /// An estimate of the right-hand side's spectral radius on this rank.
  virtual double stiffness() = 0;
  /// Waits for the queued steps.
  virtual std::optional<Fault> first_fault() = 0;
  /// How often the entropy filter damped one of this rank's elements since the last call.
  virtual double take_filtered_count() = 0;

  /// This rank's integral of the square of each variable's time derivative, and then its volume. Collective.
  virtual std::vector<double> squared_residuals(double time) = 0;
  virtual std::unique_ptr<Surveyor> surveyor() = 0;
};

template <class Real, int Dim>
std::unique_ptr<Field> make_field(const Discretisation& scheme, const Backend& backend);

}  // namespace yoke::flow
