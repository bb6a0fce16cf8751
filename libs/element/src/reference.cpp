#include <yoke/element/quadrature.hpp>
#include <yoke/element/reference.hpp>

namespace yoke::element {
namespace {

constexpr int max_orientations = 8;

std::vector<double> column_sums(const Matrix& matrix) {
  std::vector<double> sums(matrix.columns);
  for (std::size_t k = 0; k < matrix.entries.size(); ++k) sums[k % matrix.columns] += matrix.entries[k];
  return sums;
}

/// The points of a face's shape. A row of `weighted` is a point of a rule, and holds its weight times what each of
/// those points contributes there.
struct FaceSampling {
  std::vector<Point> points;
  Rule rule;
  Matrix weighted;
};

Rule rule_of(PointSet set, Shape shape, int n) {
  return set == PointSet::Lobatto ? lobatto_rule(shape, n) : gauss_rule(shape, n);
}

FaceSampling sample_face(Shape face, int order, const AntiAliasing& anti_aliasing, PointSet set) {
  if (!anti_aliasing.surface_flux) {
    FaceSampling sampling{solution_points(face, order, set), rule_of(set, face, order + 1), {}};
    sampling.weighted =
        scale_rows(sampling.rule.weights, NodalBasis(face, order, sampling.points).at(sampling.rule.points));
    return sampling;
  }
  const Rule rule = fine_rule(face, order);
  Matrix diagonal(static_cast<int>(rule.points.size()), static_cast<int>(rule.points.size()));
  for (int k = 0; k < diagonal.rows; ++k) diagonal(k, k) = rule.weights[k];
  return {rule.points, rule, diagonal};
}

int nearest(const std::vector<Point>& points, const Point& to) {
  const auto closer = [&](const Point& one, const Point& other) { return length(one - to) < length(other - to); };
  return static_cast<int>(std::min_element(points.begin(), points.end(), closer) - points.begin());
}

void find_points_across(Shape face, const std::vector<Point>& points, int orientation, int* across) {
  const std::vector<int> moved = corners_across(face, orientation);
  const std::vector<Point>& corners = info(face).corners;
  for (const Point& point : points) {
    Point image = corners[moved[0]];
    for (int axis = 0; axis < info(face).dim; ++axis)
      image = image + (point[axis] + 1) / 2 * (corners[moved[axis + 1]] - corners[moved[0]]);
    *across++ = nearest(points, image);
  }
}

/// Adds the faces' points to the element. Gives, for each face, the integral of each basis function against them.
std::vector<Matrix> add_faces(ReferenceElement& element, const AntiAliasing& anti_aliasing) {
  const ShapeInfo& shape = info(element.shape);
  std::vector<Matrix> integrals;
  std::vector<std::vector<int>> across(max_orientations);
  for (const FaceInfo& face : shape.faces) {
    const auto on_element = [&](std::vector<Point> points) {
      for (Point& point : points) point = shape.on_face(element.face_count(), point);
      return points;
    };
    const FaceSampling sampling = sample_face(face.shape, element.order, anti_aliasing, element.point_set);
    integrals.push_back(transposed(element.basis.at(on_element(sampling.rule.points))) * sampling.weighted);
    for (const Point& point : on_element(sampling.points)) element.flux_points.push_back(point);
    for (const double weight : column_sums(sampling.weighted)) element.face_weights.push_back(weight);
    for (int orientation = 0; orientation < max_orientations; ++orientation) {
      across[orientation].resize(element.flux_points.size());
      find_points_across(face.shape, sampling.points, orientation % orientations(face.shape),
                         &across[orientation][element.flux_point_count()]);
    }
    element.face_starts.push_back(static_cast<int>(element.flux_points.size()));
  }
  for (const std::vector<int>& rows : across) element.across.insert(element.across.end(), rows.begin(), rows.end());
  return integrals;
}

}  // namespace

ReferenceElement::ReferenceElement(Shape own_shape, int own_order, const AntiAliasing& anti_aliasing, PointSet set)
    : shape(own_shape),
      order(own_order),
      point_set(set),
      points(solution_points(shape, order, set)),
      basis(shape, order, points),
      over_integrates(anti_aliasing.flux) {
  const Rule rule = over_integrates ? fine_rule(shape, order) : rule_of(set, shape, order + 1);
  const Matrix values = basis.at(rule.points);
  const Matrix weighted = scale_rows(rule.weights, values);
  const Matrix inverse_mass = inverse(transposed(values) * weighted);
  weights = column_sums(weighted);
  quadrature_points = over_integrates ? rule.points : points;
  to_quadrature_points = cleaned(basis.at(quadrature_points));

  std::vector<Matrix> lifts = add_faces(*this, anti_aliasing);
  for (Matrix& face : lifts) face = inverse_mass * face;
  lift = cleaned(side_by_side(lifts));
  to_faces = cleaned(basis.at(flux_points));

  std::vector<Matrix> gradient_rows;
  std::vector<Matrix> divergence_columns = {lift};
  for (int axis = 0; axis < dim(); ++axis) {
    const Matrix weighted_slopes = scale_rows(rule.weights, basis.at(rule.points, axis));
    // On a pyramid a derivative leaves the basis's span, and is projected back.
    std::vector<Matrix> parts = {inverse_mass * (transposed(values) * weighted_slopes)};
    for (int face = 0; face < face_count(); ++face) parts.push_back(info(shape).faces[face].normal[axis] * lifts[face]);
    gradient_rows.push_back(side_by_side(parts));
    const Matrix weak = -1 * (inverse_mass * transposed(weighted_slopes));
    divergence_columns.push_back(over_integrates ? weak : weak * values);
  }
  gradient = cleaned(stacked(gradient_rows));
  divergence = cleaned(side_by_side(divergence_columns));
}

int points_on_face(Shape face, int order, const AntiAliasing& anti_aliasing) {
  return static_cast<int>(sample_face(face, order, anti_aliasing, PointSet::Gauss).points.size());
}

}  // namespace yoke::element
