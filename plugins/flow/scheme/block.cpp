#include "scheme/block.hpp"

#include "scheme/fused_orders.hpp"

namespace yoke::flow {

Block::Block(const ElementBlock& elements, const MeshPart& part, const Case& flow, int slot_points)
    : ElementBlock(elements),
      reference(shape, flow.order, flow.anti_aliasing),
      layout{part.dim, reference.point_count(), reference.face_count(), slot_points,
             reference.over_integrates ? reference.flux_point_count() : 0},
      fused(is_tensor_product(shape) && has_fused_kernels(flow.order) && !flow.general_kernels &&
            !flow.anti_aliasing.flux && !flow.anti_aliasing.surface_flux) {
  for (int element = first; element < first + count; ++element) {
    const ElementMap map = part.map(element);
    curved.push_back(map.is_affine() ? -1 : curved_count++);
    bulged.push_back(map.bulges() ? bulged_count++ : -1);
  }
}

std::vector<Point> Block::sample_points() const {
  std::vector<Point> points = reference.points;
  points.insert(points.end(), reference.face_points.begin(), reference.face_points.end());
  return points;
}

}  // namespace yoke::flow
