#include "element/matrix.hpp"

#include <cmath>

// GCC 12 warns of its own AVX-512 headers where Eigen inlines them.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <Eigen/LU>

namespace yoke::flow {
namespace {

// Eigen sees each matrix as its transpose.
Eigen::Map<const Eigen::MatrixXd> view(const Matrix& matrix) {
  return {matrix.entries.data(), matrix.columns, matrix.rows};
}
Eigen::Map<Eigen::MatrixXd> view(Matrix& matrix) { return {matrix.entries.data(), matrix.columns, matrix.rows}; }

}  // namespace

Matrix operator*(const Matrix& left, const Matrix& right) {
  Matrix product(left.rows, right.columns);
  view(product).noalias() = view(right) * view(left);
  return product;
}

Matrix operator*(double scale, Matrix matrix) {
  for (double& entry : matrix.entries) entry *= scale;
  return matrix;
}

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.columns, matrix.rows);
  view(result) = view(matrix).transpose();
  return result;
}

Matrix inverse(const Matrix& matrix) {
  Matrix result(matrix.rows, matrix.rows);
  view(result) = view(matrix).partialPivLu().inverse();
  return result;
}

Matrix scale_rows(const std::vector<double>& scales, Matrix matrix) {
  for (int row = 0; row < matrix.rows; ++row) view(matrix).col(row) *= scales[row];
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
  const double largest = view(matrix).cwiseAbs().maxCoeff();
  for (double& entry : matrix.entries) entry = std::abs(entry) < 1e-13 * largest ? 0 : entry;
  return matrix;
}

}  // namespace yoke::flow
