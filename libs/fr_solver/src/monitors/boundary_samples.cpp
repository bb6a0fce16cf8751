#include "monitors/boundary_samples.hpp"

#include <map>
#include <yoke/element/quadrature.hpp>

namespace yoke::fr {

BoundarySamples::BoundarySamples(const Discretisation& scheme, int boundary) : points(scheme) {
  struct OnFace {
    Rule rule;
    SamplePoints::Pattern pattern;
    double depth;  ///< Of the nearest solution point that is not on the face, times the length of the face's normal.
  };
  std::map<std::pair<int, int>, OnFace> patterns;
  for (const BoundaryFace& face : scheme.faces.boundary_faces) {
    if (face.boundary != boundary) continue;
    const std::pair key(scheme.block_of(face.element), face.face);
    const ShapeInfo& shape = info(scheme.blocks[key.first].shape);
    const Point& normal = shape.faces[face.face].normal;
    if (patterns.count(key) == 0) {
      Rule rule = gauss_rule(shape.faces[face.face].shape, scheme.settings.order + scheme.part.geometric_order);
      for (Point& point : rule.points) point = shape.on_face(face.face, point);
      double depth = HUGE_VAL;
      for (const Point& point : scheme.blocks[key.first].reference.points) {
        if (const double own = inner(normal, rule.points[0] - point); own > 1e-9) depth = std::min(depth, own);
      }
      patterns.emplace(key, OnFace{rule, points.add_pattern(key.first, rule.points), depth});
    }
    const auto& [rule, pattern, depth] = patterns.at(key);
    points.visit(face.element, pattern);
    const ElementMap map = scheme.part.map(face.element);
    for (int sample = 0; sample < pattern.geometry.size(); ++sample) {
      const Jacobian jacobian = map.jacobian(pattern.geometry, sample);
      areas.push_back(rule.weights[sample] * jacobian.area(normal));
      heights.push_back(depth * jacobian.determinant / length(jacobian.area(normal)));
      faces.push_back(face);
    }
  }
}

}  // namespace yoke::fr
