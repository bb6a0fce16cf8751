#pragma once

#include <yoke/linear/loss_kernels.hpp>

#include "matrix/matrix.hpp"
#include "solve/costs.hpp"
#include "solve/progress.hpp"

namespace yoke::linear {

/// The rows on the device, and every vector of a solve. Ranks split those by row, and each has all of those by column.
class Workspace {
 public:
  Workspace(const Dataset& data, const Backend& backend, const Settings& chosen);
  /// Without a transposed copy that is made only if it fits.
  static std::size_t device_bytes(const Dataset& data, const Settings& settings);

  /// For vectors by column. Rank 0's sum goes to all, so that ranks on unlike devices still decide alike.
  double column_dot(Vector x, Vector y) const;
  /// Readies sums down columns, on the first call. Gives whether every rank can form a Gram matrix.
  bool prepare_columns();

  const Communicator ranks;
  const Settings settings;
  const Costs costs;
  const std::unique_ptr<Matrix> matrix;

  Progress progress;
  /// Called where a solve could be saved. It may throw.
  std::function<void()> at_pause;

  Vector labels;
  Samples samples;
  Vector duals;  ///< The best so far.
  Vector trial_duals;
  Vector scores;
  Vector stiffness;
  Vector row_scratch;
  Span<int> row_list;

  Vector dual_weights;  ///< Those that `duals` make.
  Vector best_weights;  ///< Those with the least primal objective.
  Vector weights;
  Vector gradient;
  Vector step;
  Vector search;
  Vector preconditioner;
  RankSum over_ranks;
  Vector scalar;

 private:
  Arena memory_;
  bool columns_prepared_ = false;
  bool gram_possible_ = false;
};

}  // namespace yoke::linear
