#include "solve/dual_solver.hpp"

#include <algorithm>

#include "solve/stages.hpp"

namespace yoke::linear {

double score(Workspace& work, Vector weights) {
  const double squared_norm = work.column_dot(weights, weights);
  if (squared_norm == 0) {
    fill(work.scores, 0);
  } else {
    work.matrix->multiply(weights, work.scores);
  }
  return squared_norm / 2;
}

void measure_primal(Workspace& work, const Objective& objective, Certificate& certificate, Vector weights) {
  const double regulariser = score(work, weights);
  const double loss = objective.kernels->total_loss(work.samples, work.scores, work.duals, work.row_scratch);
  certificate.offer_primal(regulariser + work.ranks.sum(loss), weights);
}

void DualSolver::pose(const Problem& problem) {
  const Samples& samples = work_.samples;
  if (problem.positive_label) {
    match(samples.targets, work_.labels, *problem.positive_label, 1, -1);
  } else {
    copy(samples.targets, work_.labels);
  }
  fill(samples.costs, problem.c);
  for (const auto& [label, weight] : problem.class_weights) {
    match(work_.row_scratch, work_.labels, label, weight, 1);
    multiply_entries(samples.costs, samples.costs, work_.row_scratch);
  }
  if (problem.row_weights.empty()) return;
  upload(work_.row_scratch, problem.row_weights);
  multiply_entries(samples.costs, samples.costs, work_.row_scratch);
}

Outcome DualSolver::solve(const Objective& objective, const Problem& problem, const Observer& observer) {
  pose(problem);
  for (const Vector vector : {work_.duals, work_.dual_weights, work_.best_weights}) fill(vector, 0);
  needed_newton_ = false;
  work_.progress = {};
  Certificate certificate(work_, observer);
  offer_scaled_duals(objective, certificate, 1, 1);
  return finish(objective, certificate);
}

Outcome DualSolver::raise_costs(const Objective& objective, double factor, const Observer& observer) {
  combine(work_.samples.costs, factor, work_.samples.costs, 0, work_.samples.costs);
  work_.progress = {};
  Certificate certificate(work_, observer);
  // Keeping the weights suits rows that are nearly separated, and keeping the duals suits those that are not.
  offer_scaled_duals(objective, certificate, 1 / factor, 1);
  // Rounding must not take a variable past the end of its range.
  offer_scaled_duals(objective, certificate, factor * (1 - 1e-15), factor);
  return finish(objective, certificate);
}

Outcome DualSolver::resume(const Objective& objective, const Problem& problem, const Observer& observer) {
  pose(problem);
  needed_newton_ = work_.progress.newton.has_value();
  Certificate certificate(work_, observer);
  return finish(objective, certificate);
}

void DualSolver::offer_scaled_duals(const Objective& objective, Certificate& certificate, double dual_factor,
                                    double weight_factor) {
  combine(work_.trial_duals, dual_factor, work_.duals, 0, work_.duals);
  combine(work_.weights, weight_factor, work_.dual_weights, 0, work_.dual_weights);
  const double conjugate = work_.ranks.sum(objective.kernels->total_conjugate(work_.samples, work_.trial_duals));
  certificate.offer_dual(0 - work_.column_dot(work_.weights, work_.weights) / 2 - conjugate, work_.trial_duals,
                         work_.weights);
}

Outcome DualSolver::finish(const Objective& objective, Certificate& certificate) {
  if (!work_.progress.newton) measure_primal(work_, objective, certificate, work_.best_weights);
  // The order of atomic adds changes the last bits of a sum, so a repeatable solve has none.
  const Method method = work_.settings.repeatable || needed_newton_ ? Method::Newton : work_.settings.method;
  if (method != Method::Newton && !certificate.ending()) descend(work_, objective, certificate);
  if (method != Method::Descent && !certificate.ending()) {
    needed_newton_ = true;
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
  return work_.ranks.max(norms.empty() ? 0 : *std::max_element(norms.begin(), norms.end()));
}

}  // namespace yoke::linear
