#pragma once

#include <cmath>
#include <yoke/split_mix.hpp>
#include <yoke/time/steady.hpp>

#include "entries.hpp"

namespace yoke::stepping {

/// The vectors of a steady solve, and the kernels on them. Sums are this rank's. GMRES sees a rate times `weights`, so
/// that its norm is the root mean square over the domain of the rate over the residual's scales.
struct SteadyVectors {
  static constexpr int count = 10;

  explicit SteadyVectors(const Vector& given) : solution(given) {
    for (Vector* vector : {&rate, &best, &trial, &trial_rate, &change, &spare, &scales, &weights, &stiffness, &shifts})
      *vector = Vector("steady::vector", given.size());
  }

  void find_weights(const Vector& volumes, double volume) const {
    const Vector sizes = scales, out = weights;
    for_each_entry(
        "steady::weights", out,
        KOKKOS_LAMBDA(std::int64_t i) { out[i] = sizes[i] > 0 ? sqrt(volumes[i] / volume) / sizes[i] : 0; });
  }

  void add_noise_in_trial(double share) const {
    const Vector u = solution, sizes = scales, out = trial;
    for_each_entry(
        "steady::noise", out,
        KOKKOS_LAMBDA(std::int64_t i) { out[i] = u[i] + share * sizes[i] * unit_interval(folded(1, i)); });
  }

  /// Leaves in `trial_rate` the change in f that noise of this share of the scales makes.
  void find_response(SteadyProblem& problem, double share) const {
    add_noise_in_trial(share);
    problem.evaluate(trial.data(), trial_rate.data());
    add_scaled(trial_rate, trial_rate, -1, rate);
  }

  /// Moves the variables that have a scale by a fraction of the change.
  void move_in_trial(double fraction) const {
    const Vector u = solution, sizes = scales, x = change, out = trial;
    for_each_entry(
        "steady::move", out, KOKKOS_LAMBDA(std::int64_t i) { out[i] = u[i] + (sizes[i] > 0 ? fraction * x[i] : 0); });
  }

  double squared_norm(const Vector& rates) const {
    const Vector w = weights;
    return sum_over_entries(
        "steady::norm", w, KOKKOS_LAMBDA(std::int64_t i) { return w[i] * rates[i] * (w[i] * rates[i]); });
  }

  /// The squared norm of the change over the steps.
  double squared_rate_of_change() const {
    const Vector w = weights, x = change, inverse_steps = shifts;
    return sum_over_entries(
        "steady::rate_of_change", w, KOKKOS_LAMBDA(std::int64_t i) {
          const double term = w[i] * inverse_steps[i] * x[i];
          return term * term;
        });
  }

  /// Leaves in `spare` the residual of backward Euler, for a state that has this rate and lies `fraction` of the change
  /// away.
  void find_residual(const Vector& rates, double fraction) const {
    const Vector x = change, inverse_steps = shifts, out = spare;
    for_each_entry(
        "steady::residual", out,
        KOKKOS_LAMBDA(std::int64_t i) { out[i] = rates[i] - (fraction > 0 ? fraction * inverse_steps[i] * x[i] : 0); });
  }

  double integral_of_stiffness(const Vector& volumes) const {
    const Vector rates = stiffness;
    return sum_over_entries(
        "steady::mean_stiffness", rates, KOKKOS_LAMBDA(std::int64_t i) { return volumes[i] * rates[i]; });
  }

  Vector solution, rate, best;
  Vector trial, trial_rate;
  Vector change;  ///< The Newton step.
  Vector spare;
  Vector scales;  ///< For finite differences. 0 in a gap, and for a variable that is held at 0.
  Vector weights;
  Vector stiffness;
  Vector shifts;  ///< 1 over each element's step.
};

}  // namespace yoke::stepping
