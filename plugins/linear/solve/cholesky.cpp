#include "solve/cholesky.hpp"

// GCC 12 warns of its own AVX-512 headers where Eigen inlines them.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <Eigen/Cholesky>

namespace yoke::linear {

std::vector<double> solve_shifted_gram(const std::vector<double>& gram, const std::vector<double>& shifts,
                                       std::vector<double> b) {
  const auto size = static_cast<Eigen::Index>(b.size());
  // Beside huge entries the shifts are lost to rounding. A slightly larger diagonal still gives a way downhill.
  for (const double inflation : {1e-15, 1e-13, 1e-10, 1e-6, 1.0}) {
    Eigen::MatrixXd matrix = Eigen::Map<const Eigen::MatrixXd>(gram.data(), size, size);
    matrix.diagonal() =
        matrix.diagonal().array() * (1 + inflation) + Eigen::Map<const Eigen::ArrayXd>(shifts.data(), size);
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>, Eigen::Upper> factors(matrix);
    if (factors.info() != Eigen::Success) continue;
    Eigen::Map<Eigen::VectorXd> x(b.data(), size);
    x = factors.solve(x).eval();
    break;
  }
  return b;
}

}  // namespace yoke::linear
