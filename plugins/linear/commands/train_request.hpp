#pragma once

#include <map>
#include <optional>

#include "commands/command_line.hpp"
#include "training/scoring.hpp"

namespace yoke::linear {

/// A solver of LIBLINEAR whose optimum Yoke finds.
struct SolverChoice {
  int number;
  const char* loss;
  const char* model_type;
};

struct TrainRequest {
  SolverChoice solver{};
  bool solver_was_named = false;
  std::optional<double> c;
  std::optional<double> epsilon;
  std::optional<double> gap;
  std::optional<double> nu;
  double bias = -1;
  bool intercept = false;
  double l1_ratio = -1;  ///< Negative until it is settled.
  bool balanced = false;
  std::optional<std::string> sample_weights;
  std::optional<Scoring> scoring;
  std::map<int, double> class_weights;
  int folds = 0;
  bool search = false;
  bool quiet = false;
  bool zero_based = false;
  bool repeatable = false;
  std::string data;
  std::string model;
};

extern const char* const train_usage;

TrainRequest parse_train_request(CommandLine& line);

}  // namespace yoke::linear
