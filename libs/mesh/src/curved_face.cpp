#include "curved_face.hpp"

#include <algorithm>

#include "lattice_basis.hpp"

namespace yoke::mesh {
namespace {

/// The weights of a face's corners at one of its reference points.
std::array<double, 4> corner_weights(Shape shape, const Point& reference) {
  const double s = (1 + reference[0]) / 2, t = shape == Shape::Line ? 0 : (1 + reference[1]) / 2;
  const double both = shape == Shape::Quad ? s * t : 0;
  return {1 - s - t + both, s - both, t - both, both};
}

Point weighted_sum(const std::array<double, 4>& weights, const Point* points, int count) {
  Point sum{};
  for (int corner = 0; corner < count; ++corner) sum = sum + weights[corner] * points[corner];
  return sum;
}

}  // namespace

CurvedFace CurvedFace::of(const Partition& part, const Facet& flat, int element, int face, std::vector<Point>& nodes) {
  CurvedFace curved{flat, 0, static_cast<std::int64_t>(nodes.size()), part.geometric_order};
  const ElementMap map = part.map(element);
  if (!map.has_offsets()) return curved;
  // The facet has the face's corners in an order of its own.
  const Element& own = part.elements[element];
  std::array<Point, 4> in_element{};
  for (const int corner : info(own.shape).faces[face].corners) {
    const auto place = std::find(flat.corners.begin(), flat.corners.end(), own.corners[corner]) - flat.corners.begin();
    in_element[place] = info(own.shape).corners[corner];
  }
  for (const Point& node : lattice_points(flat.shape, curved.order)) {
    const std::array<double, 4> weights = corner_weights(flat.shape, node);
    nodes.push_back(map.position(weighted_sum(weights, in_element.data(), flat.corner_count())));
    // Between its nodes, a face may reach further than at any of them.
    const double offset = length(nodes.back() - weighted_sum(weights, flat.corners.data(), flat.corner_count()));
    curved.bulge = std::max(curved.bulge, 2 * offset);
  }
  if (curved.bulge > 2 * map.negligible_length()) return curved;
  nodes.resize(curved.first);
  curved.bulge = 0;
  return curved;
}

/// Each step finds the nearest point on the flat face that is tangent at the last one. Far from a convex wall that
/// overshoots, so a step that does not come nearer is cut to the lowest point of a parabola.
double CurvedFace::distance_to(const Point& point, const Point* nodes, double reach) const {
  const Facet::Foot foot = flat.foot_of(point);
  if (bulge == 0 || foot.distance - bulge >= reach) return std::min(bulge == 0 ? foot.distance : reach, reach);
  const std::vector<Point>& corners = info(flat.shape).corners;
  const int count = flat.corner_count();
  const auto sample = [&](const Point& at) { return interpolate_lattice(flat.shape, order, nodes + first, at); };
  const auto along = [](const ValueAndSlopes& at, const Point& step) {
    return step[0] * at.slopes[0] + step[1] * at.slopes[1];
  };
  Point reference = weighted_sum(foot.weights, corners.data(), count);
  ValueAndSlopes here = sample(reference);
  constexpr int max_steps = 30;
  for (int steps = 0; steps < max_steps; ++steps) {
    Facet tangent = flat;
    for (int k = 0; k < count; ++k) tangent.corners[k] = here.value + along(here, corners[k] - reference);
    const Point step = weighted_sum(tangent.foot_of(point).weights, corners.data(), count) - reference;
    const Point miss = point - here.value;
    const double square = inner(miss, miss), fall = 2 * inner(miss, along(here, step));
    if (!(fall > 1e-12 * square + 1e-24 * bulge * bulge)) break;
    ValueAndSlopes next = sample(reference + step);
    const auto square_at = [&](const ValueAndSlopes& at) { return inner(point - at.value, point - at.value); };
    const double fraction = std::min(1.0, fall / (2 * std::max(square_at(next) - square + fall, fall / 2)));
    if (fraction < 0.9) next = sample(reference + fraction * step);
    if (square_at(next) >= square) break;
    reference = reference + (fraction < 0.9 ? fraction : 1) * step;
    here = next;
  }
  return std::min(length(point - here.value), reach);
}

}  // namespace yoke::mesh
