#include "scheme/metrics.hpp"

#include <algorithm>

#include "element/numbering.hpp"

namespace yoke::flow {
namespace {

template <class Real>
void store(const Jacobian& jacobian, int dim, Real* metric, std::size_t stride) {
  for (int entry = 0; entry < dim * dim; ++entry) {
    metric[entry * stride] = static_cast<Real>(jacobian.areas[entry / dim][entry % dim]);
  }
  metric[stride * dim * dim] = static_cast<Real>(1 / jacobian.determinant);
}

template <class Real>
void store_face_areas(const ElementMap& map, const ReferenceLine& line, const CurvedLayout& layout, int face,
                      Real* areas) {
  const int axis = face / 2;
  for (int point = 0; point < layout.face_points(); ++point) {
    Point reference = tensor_point(line.node, line.points, layout.dim, line_start(line.points, axis, point));
    reference[axis] = face % 2 == 0 ? -1 : 1;
    const Point outward = reference[axis] * map.jacobian(reference).areas[axis];
    for (int i = 0; i < layout.dim; ++i) areas[i * layout.face_points() + point] = static_cast<Real>(outward[i]);
  }
}

}  // namespace

std::vector<int> number_curved_elements(const MeshPart& part) {
  std::vector<int> places(part.elements.size());
  int count = 0;
  std::transform(part.elements.begin(), part.elements.end(), places.begin(), [&](const Element& element) {
    return ElementMap(element.corners, part.dim).is_affine() ? -1 : count++;
  });
  return places;
}

template <class Real>
std::vector<Real> affine_metrics(const MeshPart& part) {
  const std::size_t size = metric_size(part.dim);
  std::vector<Real> metrics(part.elements.size() * size);
  for (std::size_t index = 0; index < part.elements.size(); ++index) {
    store(ElementMap(part.elements[index].corners, part.dim).jacobian({}), part.dim, &metrics[index * size], 1);
  }
  return metrics;
}

template <class Real>
std::vector<Real> curved_metrics(const MeshPart& part, const std::vector<int>& curved, const ReferenceLine& line) {
  const CurvedLayout layout{part.dim, line.points};
  const std::size_t count = std::count_if(curved.begin(), curved.end(), [](int place) { return place >= 0; });
  std::vector<Real> metrics(count * layout.size());
#pragma omp parallel for schedule(dynamic, 64)
  for (std::size_t index = 0; index < curved.size(); ++index) {
    if (curved[index] < 0) continue;
    const ElementMap map(part.elements[index].corners, part.dim);
    Real* record = &metrics[static_cast<std::size_t>(curved[index]) * layout.size()];
    for (int point = 0; point < layout.points(); ++point) {
      store(map.jacobian(tensor_point(line.node, line.points, part.dim, point)), part.dim, record + point,
            layout.points());
    }
    for (int face = 0; face < 2 * part.dim; ++face)
      store_face_areas(map, line, layout, face, record + layout.face_area(face));
  }
  return metrics;
}

template std::vector<double> affine_metrics(const MeshPart&);
template std::vector<float> affine_metrics(const MeshPart&);
template std::vector<double> curved_metrics(const MeshPart&, const std::vector<int>&, const ReferenceLine&);
template std::vector<float> curved_metrics(const MeshPart&, const std::vector<int>&, const ReferenceLine&);

}  // namespace yoke::flow
