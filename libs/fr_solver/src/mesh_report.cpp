#include "mesh_report.hpp"

#include <fmt/format.h>

#include <yoke/fr/sampling/locate.hpp>

namespace yoke::fr {
namespace {

/// The least Jacobian at an element's solution points over the greatest, which is 1 if it is affine.
std::string describe_worst_element(const Discretisation& scheme) {
  double worst = 1;
  int which = -1;
  for (const Block& block : scheme.blocks) {
    const TabulatedPoints points(block.shape, scheme.part.geometric_order, block.reference.points);
    for (int element = block.first; element < block.first + block.count; ++element) {
      const ElementMap map = scheme.part.map(element);
      if (map.is_affine()) continue;
      double least = HUGE_VAL;
      double greatest = 0;
      for (int point = 0; point < points.size(); ++point) {
        const double determinant = map.jacobian(points, point).determinant;
        least = std::min(least, determinant);
        greatest = std::max(greatest, determinant);
      }
      if (least / greatest >= worst) continue;
      worst = least / greatest;
      which = element;
    }
  }
  if (which < 0) return "no element is distorted: each has a constant Jacobian";
  return fmt::format("worst element: {}, whose least Jacobian is {:.3g} of its greatest", scheme.part.describe(which),
                     worst);
}

}  // namespace

std::vector<std::string> report_mesh(const Discretisation& scheme, const std::vector<std::string>& boundaries) {
  const int dim = scheme.settings.dim;
  const BoundingBox box = extent_of(scheme.part, {});
  std::vector<std::string> lines = {
      fmt::format("bounding box: {} to {}", format_point(box.lowest, dim), format_point(box.highest, dim)),
      fmt::format("geometric order: {}", scheme.part.geometric_order)};
  std::vector<std::int64_t> faces(boundaries.size());
  for (const BoundaryFace& face : scheme.faces.boundary_faces) ++faces[face.boundary];
  for (std::size_t k = 0; k < boundaries.size(); ++k)
    lines.push_back(fmt::format("boundary {}: {} faces", boundaries[k], faces[k]));
  lines.push_back(describe_worst_element(scheme));
  return lines;
}

}  // namespace yoke::fr
