#include "facet.hpp"

#include <algorithm>

#include "edge_bends.hpp"

namespace yoke::mesh {
namespace {

Point direction_of_normal(Shape shape, const std::array<Point, 4>& c) {
  if (shape == Shape::Quad) return cross(c[3] - c[0], c[2] - c[1]);
  return cross(c[1] - c[0], shape == Shape::Line ? Point{{0, 0, 1}} : c[2] - c[0]);
}

/// By the Gauss-Newton method, which is exact in one step for a triangle. None if it lies beyond an edge.
std::optional<Facet::Foot> inner_foot(const Facet& facet, const Point& point) {
  const auto& c = facet.corners;
  const bool is_quad = facet.shape == Shape::Quad;
  const Point twist = is_quad ? (c[3] - c[2]) - (c[1] - c[0]) : Point{};
  const auto miss = [&](double s, double t) {
    return (point - c[0]) - (s * (c[1] - c[0]) + t * (c[2] - c[0]) + s * t * twist);
  };
  double s = 0.5;
  double t = 0.5;
  for (int step = 0; step < (is_quad ? 12 : 1); ++step) {
    const Point along_s = c[1] - c[0] + t * twist;
    const Point along_t = c[2] - c[0] + s * twist;
    const Point normal = cross(along_s, along_t);
    const double ds = inner(cross(miss(s, t), along_t), normal) / inner(normal, normal);
    const double dt = inner(cross(along_s, miss(s, t)), normal) / inner(normal, normal);
    s += ds;
    t += dt;
    if (std::abs(ds) + std::abs(dt) < 1e-13) break;
  }
  if (!(s >= 0 && t >= 0 && (is_quad ? std::max(s, t) : s + t) <= 1)) return std::nullopt;
  const double both = is_quad ? s * t : 0;
  return Facet::Foot{length(miss(s, t)), {1 - s - t + both, s - both, t - both, both}};
}

}  // namespace

Point Facet::unit_normal() const { return unit(direction_of_normal(shape, corners)); }

Facet::Foot Facet::foot_of(const Point& point) const {
  if (const auto inside = shape == Shape::Line ? std::nullopt : inner_foot(*this, point)) return *inside;
  Foot nearest{HUGE_VAL, {}};
  for (const auto& [from, to] : edges_of(shape)) {
    const Point chord = corners[to] - corners[from];
    const double s = std::clamp(inner(point - corners[from], chord) / inner(chord, chord), 0.0, 1.0);
    const double distance = length(point - corners[from] - s * chord);
    if (distance >= nearest.distance) continue;
    nearest = {distance, {}};
    nearest.weights[from] = 1 - s;
    nearest.weights[to] = s;
  }
  return nearest;
}

Facet facet_of(const Element& element, int face) {
  const ShapeInfo& shape = info(element.shape);
  const FaceInfo& own = shape.faces[face];
  Facet facet{{}, 8 * element.cell + face, element.neighbours[face].boundary, own.shape};
  std::array<Point, 4> reference{};
  for (std::size_t corner = 0; corner < own.corners.size(); ++corner) {
    facet.corners[corner] = element.corners[own.corners[corner]];
    reference[corner] = shape.corners[own.corners[corner]];
  }
  if (inner(direction_of_normal(own.shape, reference), own.normal) < 0)
    std::swap(facet.corners[1], facet.corners[own.shape == Shape::Line ? 0 : 2]);
  return facet;
}

std::vector<Facet> facets_of(const Partition& part, const std::function<bool(const Facet&)>& is_wanted) {
  std::vector<Facet> facets;
  for (const Element& element : part.elements) {
    for (int face = 0; face < static_cast<int>(info(element.shape).faces.size()); ++face) {
      if (element.neighbours[face].boundary < 0) continue;
      if (const Facet facet = facet_of(element, face); is_wanted(facet)) facets.push_back(facet);
    }
  }
  return facets;
}

std::vector<Facet> sorted_by_key(std::vector<Facet> facets) {
  std::sort(facets.begin(), facets.end(), [](const Facet& a, const Facet& b) { return a.key < b.key; });
  return facets;
}

}  // namespace yoke::mesh
