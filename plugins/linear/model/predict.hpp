#pragma once

#include "data/dataset.hpp"
#include "model/model.hpp"

namespace yoke::linear {

/// What a prediction may give for each row, besides the class or value.
enum class Detail { None, Probabilities, Scores };

struct Predictions {
  std::vector<double> values;
  std::vector<double> details;  ///< For each row, a probability for each class or a score for each weight vector.
};

/// For a rank's rows, read with no bias. Features that the model has not seen count for nothing.
Predictions predict(const Model& model, const Dataset& data, Detail detail = Detail::None);

/// From a row's `model.width()` scores, the probability of each class.
void find_probabilities(const Model& model, const double* scores, double* out);

}  // namespace yoke::linear
