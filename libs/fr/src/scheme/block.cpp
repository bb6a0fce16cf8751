#include <yoke/fr/scheme/block.hpp>

namespace yoke::fr {

Block::Block(const ElementBlock& elements, const Partition& part, const SchemeSettings& settings, int trace_points)
    : ElementBlock(elements),
      reference(shape, settings.order, settings.anti_aliasing, settings.point_set()),
      layout{part.dim, reference.point_count(), reference.face_count(), trace_points,
             reference.over_integrates ? reference.quadrature_point_count() : 0},
      fused(is_tensor_product(shape) && (settings.system.fused_orders >> settings.order & 1U) != 0 &&
            !settings.general_kernels && !settings.anti_aliasing.surface_flux),
      packed(settings.system.has_packs && !settings.scalar_kernels) {
  for (int element = first; element < first + count; ++element) {
    const ElementMap map = part.map(element);
    curved.push_back(map.is_affine() ? -1 : curved_count++);
    high_order.push_back(map.has_offsets() ? high_order_count++ : -1);
  }
}

std::vector<Point> Block::sample_points() const {
  std::vector<Point> points = reference.points;
  points.insert(points.end(), reference.flux_points.begin(), reference.flux_points.end());
  return points;
}

}  // namespace yoke::fr
