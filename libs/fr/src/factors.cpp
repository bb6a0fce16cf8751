#include <yoke/element/numbering.hpp>
#include <yoke/element/quadrature.hpp>
#include <yoke/fr/packed/factors.hpp>

namespace yoke::fr {
namespace {

using namespace element;

/// The Kronecker product of an element's parts, such as a triangle's and a line's, as one factor for each part. It acts
/// on each of `fields`, and the first `passed` rows stay as they are.
std::vector<Matrix> part_by_part(const std::vector<Matrix>& parts, int passed, int fields) {
  int sheets = fields;
  for (const Matrix& part : parts) sheets *= part.columns;
  int stride = 1;
  std::vector<Matrix> factors;
  for (const Matrix& part : parts) {
    const int from = part.columns;
    const int to = part.rows;
    sheets /= from;
    Matrix& factor = factors.emplace_back(passed + sheets * to * stride, passed + sheets * from * stride);
    for (int row = 0; row < passed; ++row) factor(row, row) = 1;
    for (int row = 0; row < sheets * to * stride; ++row) {
      const int first = passed + row / (to * stride) * from * stride + row % stride;
      for (int j = 0; j < from; ++j) factor(passed + row, first + j * stride) = part(row / stride % to, j);
    }
    stride *= to;
  }
  return factors;
}

/// The shapes of which this is a product, if it is one.
std::vector<Shape> parts_of(Shape shape) {
  if (shape == Shape::Prism) return {Shape::Triangle, Shape::Line};
  return std::vector(is_tensor_product(shape) ? info(shape).dim : 0, Shape::Line);
}

Matrix interpolation(Shape shape, int order) {
  return NodalBasis(shape, order, solution_points(shape, order)).at(fine_rule(shape, order).points);
}

Matrix projection(Shape shape, int order) {
  const Matrix values = interpolation(shape, order);
  const Matrix weighted = transposed(scale_rows(fine_rule(shape, order).weights, values));
  return inverse(weighted * values) * weighted;
}

}  // namespace

std::vector<Matrix> factors_to_quadrature_points(const ReferenceElement& element) {
  std::vector<Matrix> parts;
  for (const Shape part : parts_of(element.shape)) parts.push_back(cleaned(interpolation(part, element.order)));
  return parts.empty() ? std::vector{element.to_quadrature_points} : part_by_part(parts, 0, 1);
}

// A basis function's derivatives lie in the basis's span, so only the flux's projection on to that span counts.
std::vector<Matrix> factors_of_divergence(const ReferenceElement& element) {
  if (!element.over_integrates || parts_of(element.shape).empty()) return {element.divergence};
  std::vector<Matrix> parts;
  for (const Shape part : parts_of(element.shape)) parts.push_back(cleaned(projection(part, element.order)));
  std::vector<Matrix> factors = part_by_part(parts, element.flux_point_count(), element.dim());
  const Shape face = info(element.shape).faces[0].shape;
  const bool has_fine_faces = element.face_starts[1] > points_on_face(face, element.order, {});
  factors.push_back(ReferenceElement(element.shape, element.order, {false, has_fine_faces}).divergence);
  return factors;
}

}  // namespace yoke::fr
