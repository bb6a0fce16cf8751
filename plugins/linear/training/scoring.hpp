#pragma once

#include <string>
#include <yoke/linear/objective.hpp>

#include "data/dataset.hpp"
#include "model/model.hpp"
#include "training/votes.hpp"

namespace yoke::linear {

/// How cross-validation judges its predictions, all folds taken together. Every row counts alike.
enum class Scoring { Accuracy, BalancedAccuracy, Auc, LogLoss, MeanSquaredError };

/// In that order.
inline const std::vector<std::string> scoring_names = {"accuracy", "balanced-accuracy", "auc", "log-loss", "mse"};

inline const std::string& name_of(Scoring scoring) { return scoring_names[static_cast<std::size_t>(scoring)]; }
Scoring scoring_named(const std::string& name);
inline Scoring default_scoring(Task task) {
  return task == Task::Regression ? Scoring::MeanSquaredError : Scoring::Accuracy;
}
inline bool needs_scores(Scoring scoring) { return scoring == Scoring::Auc || scoring == Scoring::LogLoss; }
inline bool is_error(Scoring scoring) { return scoring == Scoring::LogLoss || scoring == Scoring::MeanSquaredError; }

/// Why it cannot judge a model of this loss, or nothing if it can.
std::string find_mismatch(Scoring scoring, const Objective& objective);

/// The model gives the classes, and how scores make probabilities. Collective.
double judge(Scoring scoring, const Votes& votes, const Dataset& data, const Model& model, const Communicator& ranks);

}  // namespace yoke::linear
