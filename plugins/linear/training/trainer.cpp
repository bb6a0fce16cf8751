#include "training/trainer.hpp"

#include <algorithm>
#include <utility>

namespace yoke::linear {

Trainer::Trainer(const Dataset& data, Classes classes, const Backend& backend, const Settings& settings)
    : ranks_(backend.ranks), classes_(std::move(classes)), solver_(data, backend, settings), data_(data) {}

Problem Trainer::problem(int vector, double c) const {
  Problem problem{c, {}, {}, {}};
  if (!classes_.labels.empty()) problem.positive_label = classes_.labels[vector];
  for (const auto& [label, weight] : classes_.weights) {
    // As in LIBLINEAR, "the rest" of many classes has no weight.
    if (vectors() == 1 || label == problem.positive_label) problem.class_weights[label] = weight;
  }
  return problem;
}

Model Trainer::blank_model(const Objective& objective) const {
  Model model;
  const bool regression = objective.task == Task::Regression;
  model.solver_type = !objective.model_type.empty() ? objective.model_type
                      : regression                  ? "L2R_L2LOSS_SVR_DUAL"
                                                    : "L2R_L2LOSS_SVC_DUAL";
  model.classes = regression ? 2 : static_cast<int>(classes_.labels.size());
  model.labels = classes_.labels;
  model.features = data_.features();
  model.bias = data_.bias;
  model.weights.resize(model.weight_rows() * vectors());
  return model;
}

void Trainer::at_each_pause(const std::function<void(std::int64_t)>& work) {
  solver_.at_each_pause([this, work] { work(earlier_epochs_ + solver_.epochs()); });
}

Trainer::Solved Trainer::solve_vector(const Objective& objective, int vector, double c, const FitObserver& observer) {
  const Observer after_epoch = [&](const Report& report) {
    if (observer.after_epoch) observer.after_epoch(vector, report);
  };
  const Outcome outcome = std::exchange(fitting_, true) ? solver_.resume(objective, problem(vector, c), after_epoch)
                                                        : solver_.solve(objective, problem(vector, c), after_epoch);
  if (observer.after_solve) observer.after_solve(vector, outcome, solver_);
  Solved solved{outcome, solver_.weights()};
  if (vector + 1 < vectors()) {
    solved_.push_back(solved);
    earlier_epochs_ += outcome.epochs;
    fitting_ = false;
  }
  return solved;
}

Fit Trainer::fit(const Objective& objective, double c, const FitObserver& observer) {
  Fit fit{blank_model(objective), {}, {}};
  Votes votes(classes_.labels, data_.labels.size());
  if (!std::exchange(restored_fit_, false)) {
    solved_.clear();
    fitting_ = false;
  }
  for (int vector = 0; vector < vectors(); ++vector) {
    const bool is_solved = vector < static_cast<int>(solved_.size());
    Solved own = is_solved ? solved_[vector] : solve_vector(objective, vector, c, observer);
    fit.outcomes.push_back(own.outcome);
    const std::vector<double> scores = solver_.scores_of(own.weights);
    std::vector<double>& weights = own.weights;
    std::rotate(weights.begin(), weights.begin() + data_.first_feature(), weights.end());
    for (std::size_t j = 0; j < weights.size(); ++j) fit.model.weights[j * vectors() + vector] = weights[j];
    for (std::size_t row = 0; row < scores.size(); ++row) votes.add(row, vector, scores[row]);
  }
  fit.quality = assess(votes.predictions(), data_.labels, ranks_);
  return fit;
}

}  // namespace yoke::linear
