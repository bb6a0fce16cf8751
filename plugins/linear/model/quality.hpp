#pragma once

#include <vector>
#include <yoke/communicator.hpp>

namespace yoke::linear {

/// How well predictions match labels, over all ranks.
struct Quality {
  double rows = 0;
  double correct = 0;
  double mean_squared_error = 0;
  double squared_correlation = 0;

  double accuracy() const { return correct / rows; }
};

Quality assess(const std::vector<double>& predictions, const std::vector<double>& labels, const Communicator& ranks);

}  // namespace yoke::linear
