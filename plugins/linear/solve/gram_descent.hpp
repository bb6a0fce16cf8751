#pragma once

#include <vector>

#include "matrix/regulariser.hpp"

namespace yoke::linear {

/// The step s that minimises gradient.s + s' (G + diag(shifts)) s / 2 plus the L1 term at weights + s, for a Gram
/// matrix G in host memory. It stops at a squared subgradient of `enough`.
std::vector<double> descend_on_gram(const std::vector<double>& gram, const std::vector<double>& shifts,
                                    const Regulariser& regulariser, const std::vector<double>& weights,
                                    std::vector<double> gradient, double enough);

}  // namespace yoke::linear
