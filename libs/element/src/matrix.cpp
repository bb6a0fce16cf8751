#include <cmath>
#include <yoke/element/matrix.hpp>

// GCC 12 warns of its own AVX-512 headers where Eigen inlines them.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <Eigen/LU>

namespace yoke::element {
namespace {

// Eigen sees each matrix as its transpose. It gets aligned copies, since its last bits depend on where the data starts.
Eigen::MatrixXd to_eigen(const Matrix& matrix) {
  return Eigen::Map<const Eigen::MatrixXd>(matrix.entries.data(), matrix.columns, matrix.rows);
}

Matrix from_eigen(const Eigen::MatrixXd& matrix) {
  Matrix result(static_cast<int>(matrix.cols()), static_cast<int>(matrix.rows()));
  std::copy_n(matrix.data(), matrix.size(), result.entries.begin());
  return result;
}

}  // namespace

Matrix operator*(const Matrix& left, const Matrix& right) { return from_eigen(to_eigen(right) * to_eigen(left)); }

Matrix operator*(double scale, Matrix matrix) {
  for (double& entry : matrix.entries) entry *= scale;
  return matrix;
}

Matrix transposed(const Matrix& matrix) { return from_eigen(to_eigen(matrix).transpose()); }

Matrix inverse(const Matrix& matrix) { return from_eigen(to_eigen(matrix).partialPivLu().inverse()); }

Matrix scale_rows(const std::vector<double>& scales, Matrix matrix) {
  for (std::size_t k = 0; k < matrix.entries.size(); ++k) matrix.entries[k] *= scales[k / matrix.columns];
  return matrix;
}

Matrix stacked(const std::vector<Matrix>& parts) {
  Matrix result(0, parts[0].columns);
  for (const Matrix& part : parts) {
    result.rows += part.rows;
    result.entries.insert(result.entries.end(), part.entries.begin(), part.entries.end());
  }
  return result;
}

Matrix side_by_side(const std::vector<Matrix>& parts) {
  std::vector<Matrix> turned(parts.size());
  std::transform(parts.begin(), parts.end(), turned.begin(), transposed);
  return transposed(stacked(turned));
}

Matrix cleaned(Matrix matrix) {
  const double largest = to_eigen(matrix).cwiseAbs().maxCoeff();
  for (double& entry : matrix.entries) entry = std::abs(entry) < 1e-13 * largest ? 0 : entry;
  return matrix;
}

}  // namespace yoke::element
