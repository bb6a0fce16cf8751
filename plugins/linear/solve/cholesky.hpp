#pragma once

#include <vector>

namespace yoke::linear {

/// Solves (I + G) x = b for a Gram matrix G, whose lower triangle is given by rows.
std::vector<double> solve_shifted_gram(const std::vector<double>& gram, std::vector<double> b);

}  // namespace yoke::linear
