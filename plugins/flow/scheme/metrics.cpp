#include "scheme/metrics.hpp"

#include <algorithm>

#include "element/numbering.hpp"

namespace yoke::flow {
namespace {

using Field = std::array<double, power(max_line_points, 3)>;
using Matrix = std::vector<std::vector<double>>;

/// Kopriva's curl form (J. Sci. Comput. 26, 2006), on nodes that include the faces. The areas are then the curl of a
/// polynomial that neighbours share on their face, so a uniform flow stays uniform at every order.
class CurlForm {
 public:
  explicit CurlForm(const ReferenceLine& line) : n_(line.points), points_(power(n_, 3)), nodes_(n_) {
    for (int i = 0; i < n_; ++i) nodes_[i] = 2.0 * i / (n_ - 1) - 1;
    for (int i = 0; i < n_; ++i) {
      slopes_.push_back(lagrange_slopes(nodes_, nodes_[i]));
      to_solution_points_.push_back(lagrange_values(nodes_, line.node[i]));
    }
  }

  /// Entry [d][i] is component i of area d, at the solution points.
  std::array<std::array<Field, 3>, 3> areas(Corners corners) const {
    const Point origin = corners[0];
    for (Point& corner : corners) corner = corner - origin;
    const ElementMap map(corners, 3);
    std::array<Field, 3> x;
    for (int point = 0; point < points_; ++point) {
      const Point position = map.position(tensor_point(nodes_.data(), n_, 3, point));
      for (int i = 0; i < 3; ++i) x[i][point] = position[i];
    }
    std::array<std::array<Field, 3>, 3> result;
    for (int i = 0; i < 3; ++i) {
      const std::array<Field, 3> potential = skew_product(x[(i + 1) % 3], x[(i + 2) % 3]);
      for (int d = 0; d < 3; ++d) {
        Field& area = result[d][i] = along((d + 1) % 3, slopes_, potential[(d + 2) % 3]);
        const Field second = along((d + 2) % 3, slopes_, potential[(d + 1) % 3]);
        for (int point = 0; point < points_; ++point) area[point] -= second[point];
        for (int axis = 0; axis < 3; ++axis) area = along(axis, to_solution_points_, area);
      }
    }
    return result;
  }

 private:
  /// (a grad b - b grad a) / 2, whose curl is grad a x grad b.
  std::array<Field, 3> skew_product(const Field& a, const Field& b) const {
    std::array<Field, 3> product;
    for (int axis = 0; axis < 3; ++axis) {
      const Field da = along(axis, slopes_, a);
      const Field db = along(axis, slopes_, b);
      for (int point = 0; point < points_; ++point)
        product[axis][point] = (a[point] * db[point] - b[point] * da[point]) / 2;
    }
    return product;
  }

  Field along(int axis, const Matrix& matrix, const Field& field) const {
    Field result;
    const int stride = power(n_, axis);
    for (int line = 0; line < n_ * n_; ++line) {
      const int start = line_start(n_, axis, line);
      for (int i = 0; i < n_; ++i) {
        double sum = 0;
        for (int j = 0; j < n_; ++j) sum += matrix[i][j] * field[start + j * stride];
        result[start + i * stride] = sum;
      }
    }
    return result;
  }

  int n_;
  int points_;
  std::vector<double> nodes_;
  Matrix slopes_;
  Matrix to_solution_points_;
};

template <class Real>
void store(const Jacobian& jacobian, int dim, Real* metric, std::size_t stride) {
  for (int entry = 0; entry < dim * dim; ++entry) {
    metric[entry * stride] = static_cast<Real>(jacobian.areas[entry / dim][entry % dim]);
  }
  metric[stride * dim * dim] = static_cast<Real>(1 / jacobian.determinant);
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
  const int points = power(line.points, part.dim);
  const std::size_t size = static_cast<std::size_t>(metric_size(part.dim)) * points;
  std::vector<Real> metrics(std::count_if(curved.begin(), curved.end(), [](int place) { return place >= 0; }) * size);
  const CurlForm curl_form(line);
#pragma omp parallel for schedule(dynamic, 64)
  for (std::size_t index = 0; index < curved.size(); ++index) {
    if (curved[index] < 0) continue;
    const Corners& corners = part.elements[index].corners;
    const ElementMap map(corners, part.dim);
    Real* metric = &metrics[curved[index] * size];
    for (int point = 0; point < points; ++point) {
      store(map.jacobian(tensor_point(line.node, line.points, part.dim, point)), part.dim, metric + point, points);
    }
    // A straight-sided element's areas have degree 1 in 2D and 2 in 3D. The basis holds them exactly, and they are
    // their own curl form, except for hexes at order 1.
    if (line.points >= part.dim) continue;
    const auto areas = curl_form.areas(corners);
    for (int entry = 0; entry < 9; ++entry) {
      for (int point = 0; point < points; ++point) {
        metric[entry * points + point] = static_cast<Real>(areas[entry / 3][entry % 3][point]);
      }
    }
  }
  return metrics;
}

template std::vector<double> affine_metrics(const MeshPart&);
template std::vector<float> affine_metrics(const MeshPart&);
template std::vector<double> curved_metrics(const MeshPart&, const std::vector<int>&, const ReferenceLine&);
template std::vector<float> curved_metrics(const MeshPart&, const std::vector<int>&, const ReferenceLine&);

}  // namespace yoke::flow
