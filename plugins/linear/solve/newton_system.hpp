#pragma once

#include "solve/workspace.hpp"

namespace yoke::linear {

/// Finds the workspace's `step` from (I + X' diag(stiffness) X) step = -gradient. It uses conjugate gradients until
/// they cost more than a Cholesky factor would, and the factor from then on.
class NewtonSystem {
 public:
  NewtonSystem(Workspace& work, bool smooth, NewtonState& state);

  /// Stops at a squared residual of `enough`. Spoils the gradient. Gives the products with X and X' that it took.
  std::int64_t solve(double enough, std::int64_t most_products);

 private:
  std::int64_t iterate(double enough, std::int64_t most_products);
  void factor();

  Workspace& work_;
  double products_in_a_factor_;
  NewtonState& state_;
};

}  // namespace yoke::linear
