#pragma once

#include <vector>

namespace yoke::linear {

/// Solves (G + diag(shifts)) x = b for a Gram matrix G and positive shifts.
std::vector<double> solve_shifted_gram(const std::vector<double>& gram, const std::vector<double>& shifts,
                                       std::vector<double> b);

}  // namespace yoke::linear
