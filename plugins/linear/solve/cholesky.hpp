#pragma once

#include <vector>

namespace yoke::linear {

/// The factor L L' of G + diag(shifts), for a Gram matrix G and positive shifts.
class Cholesky {
 public:
  Cholesky(const std::vector<double>& gram, const std::vector<double>& shifts);

  std::vector<double> solve(std::vector<double> b) const;
  /// Makes one row and column those of the identity, which takes an unknown out of the system.
  void decouple(std::size_t unknown);

 private:
  std::size_t size_;
  std::vector<double> lower_;  ///< By columns.
};

}  // namespace yoke::linear
