#pragma once

#include <yoke/fr/kernels/device_tables.hpp>
#include <yoke/fr/scheme/discretisation.hpp>

#include "implicit/assembly_kernel.hpp"
#include "implicit/element_graph.hpp"

namespace yoke::fr {

inline Matrix submatrix(const Matrix& matrix, int first_row, int rows, int first_column, int columns) {
  Matrix part(rows, columns);
  for (int k = 0; k < rows * columns; ++k)
    part.entries[k] = matrix(first_row + k / columns, first_column + k % columns);
  return part;
}

inline Matrix identity(int size) {
  Matrix matrix(size, size);
  for (int k = 0; k < size; ++k) matrix(k, k) = 1;
  return matrix;
}

/// For each face: what lifting a uniform jump there and interpolating it back multiplies it by, in the mean. No other
/// jump gains much more.
inline std::vector<double> face_lifts(const ReferenceElement& element) {
  const Matrix there_and_back = element.to_faces * element.lift;
  std::vector<double> lifts;
  for (int face = 0; face < element.face_count(); ++face) {
    double sum = 0, area = 0;
    for (int row = element.face_starts[face]; row < element.face_starts[face + 1]; ++row) {
      area += element.face_weights[row];
      for (int column = element.face_starts[face]; column < element.face_starts[face + 1]; ++column)
        sum += element.face_weights[row] * there_and_back(row, column);
    }
    lifts.push_back(sum / area);
  }
  return lifts;
}

/// `trial` has the functions at the points, and `test` takes values at the points to a row for each function. The
/// element must take its volume fluxes at those points.
inline BasisTables upload_basis(const ReferenceElement& element, const Matrix& trial, const Matrix& test,
                                DeviceTables& device) {
  const int points = element.point_count(), flux_points = element.flux_point_count(), outputs = 1 + element.dim();
  const int functions = trial.columns;
  std::vector<float> samples(std::size_t{1} * functions * (points + flux_points) * outputs);
  Matrix tests(points * outputs + flux_points, functions);
  const Matrix divergence = cleaned(test * element.divergence);
  for (int k = 0; k < outputs; ++k) {
    const Matrix inside = k == 0 ? trial : submatrix(element.gradient, (k - 1) * points, points, 0, points) * trial;
    const Matrix all = cleaned(stacked({inside, element.to_faces * inside}));
    for (int function = 0; function < functions; ++function) {
      for (int point = 0; point < all.rows; ++point)
        samples[(function * all.rows + point) * outputs + k] = static_cast<float>(all(point, function));
      for (int point = 0; point < points; ++point) {
        tests(point * outputs + k, function) =
            k == 0 ? test(function, point) : divergence(function, flux_points + (k - 1) * points + point);
      }
    }
  }
  for (int k = 0; k < flux_points * functions; ++k)
    tests(points * outputs + k / functions, k % functions) = divergence(k % functions, k / functions);
  const std::vector<double> by_face = face_lifts(element);
  std::vector<float> lifts;
  for (int face = 0; face < element.face_count(); ++face) {
    for (int k = 0; k < (element.face_starts[face + 1] - element.face_starts[face]) * element.dim(); ++k)
      lifts.push_back(static_cast<float>(by_face[face] * info(element.shape).faces[face].normal[k % element.dim()]));
  }
  BasisTables tables{
      functions,
      element.dim(),
      points,
      flux_points,
      {},
      device.keep("fr::basis_samples", samples),
      device.keep_sparse("fr::tests", tests),
      device.keep_sparse("fr::lifts", submatrix(element.gradient, 0, element.gradient.rows, points, flux_points)),
      device.keep("fr::lifts_on_faces", lifts)};
  std::copy(element.face_starts.begin(), element.face_starts.end(), tables.face_starts);
  return tables;
}

}  // namespace yoke::fr
