#pragma once

#include <yoke/constant_matrix.hpp>

// The algebra of setting up a reference element.
namespace yoke::element {

using Matrix = ConstantMatrix;

Matrix operator*(const Matrix& left, const Matrix& right);
Matrix operator*(double scale, Matrix matrix);
Matrix transposed(const Matrix& matrix);
Matrix inverse(const Matrix& matrix);
Matrix scale_rows(const std::vector<double>& scales, Matrix matrix);
Matrix side_by_side(const std::vector<Matrix>& parts);
Matrix stacked(const std::vector<Matrix>& parts);
/// With exact zeros for the entries that are only round-off, so that tensor products show as sparse.
Matrix cleaned(Matrix matrix);

}  // namespace yoke::element
