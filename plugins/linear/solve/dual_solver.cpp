#include "solve/dual_solver.hpp"

#include <algorithm>

#include "solve/feasible_duals.hpp"
#include "solve/stages.hpp"

namespace yoke::linear {

void score(Workspace& work, Vector weights) {
  if (work.column_dot(weights, weights) == 0) return fill(work.scores, 0);
  work.matrix->multiply(weights, work.scores);
}

double weights_term(const Workspace& work, const Objective& objective, Vector weights) {
  const double nu = objective.traits.nu;
  return work.agree_on(value_of(work.regulariser, weights) +
                       (nu > 0 ? nu * work.total_cost * sum(weights.part(0, 1)) : 0));
}

void measure_primal(Workspace& work, const Objective& objective, Certificate& certificate, Vector weights) {
  score(work, weights);
  const double loss = work.kernels_of(objective).total_loss(work.samples, work.scores, work.duals, work.row_scratch);
  certificate.offer_primal(weights_term(work, objective, weights) + work.ranks.sum(loss), weights);
}

void DualSolver::pose(const Objective& objective, const Problem& problem) {
  const Samples& samples = work_.samples;
  if (!problem.targets.empty()) {
    upload(samples.targets, problem.targets);
  } else if (problem.positive_label) {
    match(samples.targets, work_.labels, *problem.positive_label, 1, -1);
  } else {
    copy(samples.targets, work_.labels);
  }
  fill(samples.costs, problem.c);
  const Vector factors = work_.row_scratch.part(0, work_.labels.size);
  for (const auto& [label, weight] : problem.class_weights) {
    match(factors, work_.labels, label, weight, 1);
    multiply_entries(samples.costs, samples.costs, factors);
  }
  if (!problem.row_weights.empty()) {
    upload(factors, problem.row_weights);
    multiply_entries(samples.costs, samples.costs, factors);
  }
  work_.total_cost = work_.ranks.sum(sum(samples.costs));
  work_.least_scale = work_.regulariser.intercepts > 0 ? least_scale(objective) : 0;
  work_.gram = {{}, work_.gram.stiffness};
}

// An intercept can fit the rows exactly and at no cost, and then no gap relative to the optimum can be proved.
double DualSolver::least_scale(const Objective& objective) {
  const Samples& samples = work_.samples;
  if (const double nu = objective.traits.nu; nu > 0) {
    const double longest_weights =
        nu * nu * work_.total_cost * work_.ranks.sum(dot(samples.costs, samples.squared_norms));
    return 1e-12 * longest_weights;
  }
  fill(work_.stiffness, 0);
  const double untrained = work_.ranks.sum(
      work_.kernels_of(objective).total_loss(samples, work_.stiffness, work_.stiffness, work_.row_scratch));
  const bool has_one_side = objective.task == Task::Classification && work_.classes == 1 &&
                            std::abs(work_.ranks.sum(dot(samples.costs, samples.targets))) == work_.total_cost;
  return has_one_side ? untrained : 1e-15 * untrained;
}

Outcome DualSolver::solve(const Objective& objective, const Problem& problem, const Observer& observer) {
  pose(objective, problem);
  for (const Vector vector : {work_.duals, work_.dual_weights, work_.best_weights}) fill(vector, 0);
  if (!problem.start.empty()) upload(work_.best_weights, problem.start);
  if (objective.traits.nu > 0) {
    fill(work_.duals, objective.traits.nu);
    multiply_entries(work_.row_scratch, work_.duals, work_.samples.costs);
    copy(work_.dual_weights, work_.sum_down_columns(work_.row_scratch));
  }
  // Coordinate descent starts from dual variables, so it cannot use weights.
  needed_newton_ = !problem.start.empty() && objective.smooth;
  work_.progress = {};
  Certificate certificate(work_, observer);
  offer_scaled_duals(objective, certificate, 1, 1);
  return finish(objective, certificate);
}

Outcome DualSolver::raise_costs(const Objective& objective, double factor, const Observer& observer) {
  combine(work_.samples.costs, factor, work_.samples.costs, 0, work_.samples.costs);
  work_.total_cost *= factor;
  work_.least_scale *= factor;
  work_.gram.scale *= factor;
  if (objective.smooth && work_.settings.method == Method::Auto && work_.costs.path_favours_newton())
    needed_newton_ = true;
  work_.progress = {};
  Certificate certificate(work_, observer);
  // Keeping the weights suits rows that are nearly separated, and keeping the duals suits those that are not.
  offer_scaled_duals(objective, certificate, 1 / factor, 1);
  // Rounding must not take a variable past the end of its range.
  offer_scaled_duals(objective, certificate, factor * (1 - 1e-15), factor);
  return finish(objective, certificate);
}

Outcome DualSolver::resume(const Objective& objective, const Problem& problem, const Observer& observer) {
  pose(objective, problem);
  needed_newton_ = work_.progress.newton.has_value();
  Certificate certificate(work_, observer);
  return finish(objective, certificate);
}

void DualSolver::offer_scaled_duals(const Objective& objective, Certificate& certificate, double dual_factor,
                                    double weight_factor) {
  combine(work_.trial_duals, dual_factor, work_.duals, 0, work_.duals);
  combine(work_.weights, weight_factor, work_.dual_weights, 0, work_.dual_weights);
  const double conjugate =
      work_.ranks.sum(work_.kernels_of(objective).total_conjugate(work_.samples, work_.trial_duals));
  certificate.offer_dual(0 - conjugate_of_regulariser(work_, work_.weights) - conjugate, work_.trial_duals,
                         work_.weights);
}

Outcome DualSolver::finish(const Objective& objective, Certificate& certificate) {
  if (!work_.progress.newton) measure_primal(work_, objective, certificate, work_.best_weights);
  // The order of atomic adds changes the last bits of a sum, so a repeatable solve has none.
  const bool can_descend = !work_.settings.repeatable && work_.regulariser.is_plain() && work_.classes == 1;
  const Method method = !can_descend || needed_newton_ ? Method::Newton : work_.settings.method;
  if (method != Method::Newton && !certificate.ending()) descend(work_, objective, certificate);
  if (method != Method::Descent && !certificate.ending()) {
    needed_newton_ = true;
    if (method != Method::Newton) score(work_, work_.best_weights);
    run_newton(work_, objective, certificate);
  }
  work_.progress.newton.reset();
  return certificate.outcome();
}

std::vector<double> DualSolver::scores() {
  score(work_, work_.best_weights);
  return download(work_.scores);
}

std::vector<double> DualSolver::scores_of(const std::vector<double>& weights) {
  if (weights.empty()) return std::vector<double>(work_.scores.size);
  upload(work_.step, weights);
  work_.matrix->multiply(work_.step, work_.row_scratch);
  return download(work_.row_scratch);
}

double DualSolver::largest_squared_norm() const {
  const std::vector<double> norms = download(work_.samples.squared_norms);
  const auto is_smaller = [](double one, double other) { return one < other || std::isnan(other); };
  const double largest = norms.empty() ? 0 : *std::max_element(norms.begin(), norms.end(), is_smaller);
  return work_.ranks.max(std::isnan(largest) ? HUGE_VAL : largest);
}

double DualSolver::steepest_slope(const Objective& objective, Problem problem) {
  problem.c = 1e-30;
  solve(objective, problem);
  const Regulariser no_corner{0, 1, work_.regulariser.positive, work_.regulariser.intercepts};
  return work_.agree_on(largest_excess(no_corner, work_.dual_weights)) / problem.c;
}

}  // namespace yoke::linear
