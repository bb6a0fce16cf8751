#pragma once

#include "data/dataset.hpp"
#include "model/model.hpp"

namespace yoke::linear {

struct Predictions {
  std::vector<double> values;
  std::vector<double> probabilities;  ///< For each row and class, if they were asked for.
};

/// For a rank's rows, read with no bias. Features that the model has not seen count for nothing.
Predictions predict(const Model& model, const Dataset& data, bool with_probabilities = false);

}  // namespace yoke::linear
