#include <map>
#include <yoke/fr/sampling/sampler.hpp>

#include "scheme/metrics.hpp"

namespace yoke::fr {
namespace {

struct FacePattern {
  SamplePoints::Pattern pattern;
  double depth;  ///< Of the nearest solution point that is not on the face, times the length of the face's normal.
};

FacePattern add_face_pattern(SamplePoints& samples, int block, int face) {
  const ReferenceElement& element = samples.scheme.blocks[block].reference;
  const std::vector<Point> on_face(element.flux_points.begin() + element.face_starts[face],
                                   element.flux_points.begin() + element.face_starts[face + 1]);
  double depth = HUGE_VAL;
  for (const Point& point : element.points) {
    const double own = inner(info(element.shape).faces[face].normal, on_face[0] - point);
    if (own > 1e-9) depth = std::min(depth, own);
  }
  return {samples.add_pattern(block, on_face), depth};
}

}  // namespace

BoundarySamples::BoundarySamples(const Discretisation& scheme, int own_boundary)
    : boundary(own_boundary), points(scheme) {
  for (int index = 0; index < static_cast<int>(scheme.blocks.size()); ++index) {
    const Block& block = scheme.blocks[index];
    const ReferenceElement& element = block.reference;
    std::vector<BoundaryPoint> own;
    int in_block = 0;
    for (const BoundaryPoint& point : scheme.boundary_points(block)) {
      if (point.boundary == boundary) {
        own.push_back(point);
        places.push_back(in_block);
      }
      ++in_block;
    }
    const std::vector<Point> outward = outward_areas(scheme.part, block, own);
    std::map<int, FacePattern> patterns;
    for (std::size_t next = 0; next < own.size();) {
      const auto face =
          static_cast<int>(std::find(element.face_starts.begin(), element.face_starts.end(), own[next].flux_point) -
                           element.face_starts.begin());
      if (patterns.count(face) == 0) patterns.emplace(face, add_face_pattern(points, index, face));
      const auto& [pattern, depth] = patterns.at(face);
      const BoundaryFace of_samples{block.first + own[next].element, face, boundary};
      points.visit(of_samples.element, pattern);
      const ElementMap map = scheme.part.map(of_samples.element);
      for (int sample = 0; sample < pattern.geometry.size(); ++sample, ++next) {
        areas.push_back(element.face_weights[own[next].flux_point] * outward[next]);
        heights.push_back(depth * map.jacobian(pattern.geometry, sample).determinant / length(outward[next]));
        faces.push_back(of_samples);
      }
    }
  }
  if (!scheme.settings.system.is_axisymmetric) return;
  // On the axis the area keeps a direction, and quantities for each unit of it stay finite.
  for (std::size_t k = 0; k < areas.size(); ++k)
    areas[k] = 2 * M_PI * std::max(points.positions[k][1], 1e-30 * length(areas[k])) * areas[k];
}

std::size_t BoundarySamples::device_bytes() const {
  return areas.size() * (load_rows(points.scheme.settings.system) * sizeof(double) + 2 * sizeof(Point) + sizeof(int));
}

}  // namespace yoke::fr
