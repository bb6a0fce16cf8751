#include <yoke/element/numbering.hpp>
#include <yoke/fr/packed/factors.hpp>

namespace yoke::fr {
namespace {

using namespace element;

/// Takes each of `fields` from `from` points a side to `to`, an axis at a time. The first `passed` rows stay as they
/// are.
template <class Entry>
std::vector<Matrix> along_each_axis(int dim, int from, int to, int passed, int fields, const Entry& entry) {
  std::vector<Matrix> factors;
  for (int axis = 0; axis < dim; ++axis) {
    const int stride = power(to, axis);
    const int sheets = fields * power(from, dim - 1 - axis);
    Matrix& factor = factors.emplace_back(passed + sheets * to * stride, passed + sheets * from * stride);
    for (int row = 0; row < passed; ++row) factor(row, row) = 1;
    for (int row = 0; row < sheets * to * stride; ++row) {
      const int first = passed + row / (to * stride) * from * stride + row % stride;
      for (int j = 0; j < from; ++j) factor(passed + row, first + j * stride) = entry(row / stride % to, j);
    }
  }
  return factors;
}

}  // namespace

std::vector<Matrix> factors_to_quadrature_points(const ReferenceElement& element) {
  if (!is_tensor_product(element.shape)) return {element.to_quadrature_points};
  const ReferenceLine line = make_reference_line(element.order);
  return along_each_axis(element.dim(), line.points, line.points + 1, 0, 1,
                         [&](int i, int j) { return line.to_quadrature[i][j]; });
}

std::vector<Matrix> factors_of_divergence(const ReferenceElement& element) {
  if (!is_tensor_product(element.shape) || !element.over_integrates) return {element.divergence};
  const ReferenceLine line = make_reference_line(element.order);
  std::vector<Matrix> factors =
      along_each_axis(element.dim(), line.points + 1, line.points, element.flux_point_count(), element.dim(),
                      [&](int i, int j) { return line.from_quadrature[i][j]; });
  const bool has_fine_faces = element.flux_point_count() > element.face_count() * power(line.points, element.dim() - 1);
  factors.push_back(ReferenceElement(element.shape, element.order, {false, has_fine_faces}).divergence);
  return factors;
}

}  // namespace yoke::fr
