#include "scheme/metrics.hpp"

#include <algorithm>

#include "element/quadrature.hpp"

namespace yoke::flow {
namespace {

template <class Real>
void store(const Jacobian& jacobian, int dim, Real* metric, std::size_t stride) {
  for (int entry = 0; entry < dim * dim; ++entry) {
    metric[entry * stride] = static_cast<Real>(jacobian.areas[entry / dim][entry % dim]);
  }
  metric[stride * dim * dim] = static_cast<Real>(1 / jacobian.determinant);
}

/// The areas that fluxes pass through, in the order of the divergence's columns: a uniform flow's fluxes are these.
class FluxAreas {
 public:
  FluxAreas(const MeshPart& part, const Block& block)
      : element_(block.reference),
        shape_(info(block.shape)),
        face_sites_(block.shape, part.geometric_order, element_.face_points),
        flux_sites_(block.shape, part.geometric_order, element_.flux_points),
        always_corrects_(!is_tensor_product(block.shape)) {
    if (!always_corrects_ && block.bulged_count == 0) return;
    correction_ = least_correction();
    for (int face = 0; face < element_.face_count(); ++face) {
      Rule rule = gauss_rule(shape_.faces[face].shape, part.geometric_order + 1);
      for (Point& point : rule.points) point = shape_.on_face(face, point);
      exact_faces_.push_back({Sites(block.shape, part.geometric_order, rule.points), rule.weights});
    }
  }

  std::vector<Point> of(const ElementMap& map) const {
    std::vector<Point> areas(element_.divergence.columns);
    for (int face = 0; face < element_.face_count(); ++face) {
      for (int row = element_.face_starts[face]; row < element_.face_starts[face + 1]; ++row) {
        areas[row] = map.jacobian(face_sites_, row).area(shape_.faces[face].normal);
      }
    }
    for (int point = 0; point < flux_sites_.size(); ++point) {
      const Jacobian jacobian = map.jacobian(flux_sites_, point);
      for (int axis = 0; axis < shape_.dim; ++axis)
        areas[element_.face_rows() + axis * flux_sites_.size() + point] = jacobian.areas[axis];
    }
    if (always_corrects_ || map.bulges()) {
      close_surface(map, areas);
      cancel_divergence(areas);
    }
    return areas;
  }

 private:
  struct ExactFace {
    Sites sites;
    std::vector<double> weights;
  };

  /// The pseudo-inverse of the divergence's volume part, whose results all have the integral 0.
  Matrix least_correction() const {
    Matrix volume_part = transposed(element_.divergence);
    std::fill_n(volume_part.entries.begin(), element_.face_rows() * volume_part.columns, 0);
    Matrix normal = transposed(volume_part) * volume_part;
    const double scale = normal(0, 0) * element_.point_count();
    for (int i = 0; i < normal.rows; ++i) {
      for (int j = 0; j < normal.rows; ++j) normal(i, j) += scale * element_.weights[i] * element_.weights[j];
    }
    return volume_part * inverse(normal);
  }

  /// Makes each face's points sum to its true directed area, alike on both of its sides. Then all of them sum to 0.
  void close_surface(const ElementMap& map, std::vector<Point>& areas) const {
    for (int face = 0; face < element_.face_count(); ++face) {
      const ExactFace& exact = exact_faces_[face];
      Point missing{};
      for (int site = 0; site < exact.sites.size(); ++site) {
        missing = missing + exact.weights[site] * map.jacobian(exact.sites, site).area(shape_.faces[face].normal);
      }
      const int end = element_.face_starts[face + 1];
      for (int row = element_.face_starts[face]; row < end; ++row)
        missing = missing - element_.face_weights[row] * areas[row];
      for (int row = element_.face_starts[face]; row < end; ++row)
        areas[row] = areas[row] + 1 / info(shape_.faces[face].shape).volume * missing;
    }
  }

  void cancel_divergence(std::vector<Point>& areas) const {
    std::vector<Point> divergence(element_.point_count());
    for (int point = 0; point < element_.point_count(); ++point) {
      for (int k = 0; k < correction_.rows; ++k)
        divergence[point] = divergence[point] + element_.divergence(point, k) * areas[k];
    }
    for (int k = element_.face_rows(); k < correction_.rows; ++k) {
      for (int point = 0; point < element_.point_count(); ++point)
        areas[k] = areas[k] - correction_(k, point) * divergence[point];
    }
  }

  const ReferenceElement& element_;
  const ShapeInfo& shape_;
  Sites face_sites_;
  Sites flux_sites_;
  bool always_corrects_;
  Matrix correction_;
  std::vector<ExactFace> exact_faces_;
};

template <class Real>
void store_areas(const std::vector<Point>& areas, const Block& block, Real* record) {
  const ReferenceElement& element = block.reference;
  const CurvedLayout& layout = block.layout;
  const int flux_points = element.flux_point_count();
  for (int i = 0; i < layout.dim; ++i) {
    for (int face = 0; face < layout.faces; ++face) {
      Real* to = record + layout.face_area(face) + i * layout.slot_points;
      for (int row = element.face_starts[face]; row < element.face_starts[face + 1]; ++row)
        *to++ = static_cast<Real>(areas[row][i]);
    }
    for (int k = 0; k < layout.dim * flux_points; ++k) {
      record[layout.flux_areas() + (k / flux_points * layout.dim + i) * flux_points + k % flux_points] =
          static_cast<Real>(areas[element.face_rows() + k][i]);
    }
  }
}

}  // namespace

template <class Real>
std::vector<Real> affine_metrics(const MeshPart& part, const Block& block) {
  const std::size_t size = metric_size(part.dim);
  const Sites centre(block.shape, part.geometric_order, {info(block.shape).centre()});
  std::vector<Real> metrics(block.count * size);
  for (int index = 0; index < block.count; ++index)
    store(part.map(block.first + index).jacobian(centre, 0), part.dim, &metrics[index * size], 1);
  return metrics;
}

template <class Real>
std::vector<Real> curved_metrics(const MeshPart& part, const Block& block) {
  if (block.curved_count == 0) return {};
  const Sites sites(block.shape, part.geometric_order, block.reference.points);
  const FluxAreas areas(part, block);
  std::vector<Real> metrics(static_cast<std::size_t>(block.curved_count) * block.layout.size());
#pragma omp parallel for schedule(dynamic, 16)
  for (int index = 0; index < block.count; ++index) {
    if (block.curved[index] < 0) continue;
    const ElementMap map = part.map(block.first + index);
    Real* record = &metrics[static_cast<std::size_t>(block.curved[index]) * block.layout.size()];
    for (int point = 0; point < sites.size(); ++point)
      store(map.jacobian(sites, point), part.dim, record + point, sites.size());
    store_areas(areas.of(map), block, record);
  }
  return metrics;
}

std::vector<double> inverse_sizes(const MeshPart& part, const Block& block) {
  const ShapeInfo& shape = info(block.shape);
  const Sites sites(block.shape, part.geometric_order, block.reference.points);
  std::vector<double> sizes(block.count);
#pragma omp parallel for schedule(dynamic, 64)
  for (int index = 0; index < block.count; ++index) {
    const ElementMap map = part.map(block.first + index);
    for (int point = 0; point < (block.curved[index] < 0 ? 1 : sites.size()); ++point) {
      const Jacobian jacobian = map.jacobian(sites, point);
      double surface = 0;
      for (const FaceInfo& face : shape.faces) surface += info(face.shape).volume * length(jacobian.area(face.normal));
      sizes[index] = std::max(sizes[index], surface / (2 * shape.volume * jacobian.determinant));
    }
  }
  return sizes;
}

template std::vector<double> affine_metrics(const MeshPart&, const Block&);
template std::vector<float> affine_metrics(const MeshPart&, const Block&);
template std::vector<double> curved_metrics(const MeshPart&, const Block&);
template std::vector<float> curved_metrics(const MeshPart&, const Block&);

}  // namespace yoke::flow
