#include "mesh/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "element/numbering.hpp"

namespace yoke::flow {
namespace {

Point cross(const Point& a, const Point& b) {
  return {{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
}

double monomial(int bits, const Point& at) {
  return ((bits & 1) != 0 ? at[0] : 1) * ((bits & 2) != 0 ? at[1] : 1) * ((bits & 4) != 0 ? at[2] : 1);
}

}  // namespace

double length(const Point& a) { return std::sqrt(inner(a, a)); }

std::string format_point(const Point& point, int dim) {
  return fmt::format("({:.6g})", fmt::join(point.begin(), point.begin() + dim, ", "));
}

Point tensor_point(const double* nodes, int count, int dim, int point) {
  Point reference{};
  for (int axis = 0; axis < dim; ++axis) reference[axis] = nodes[index_along(count, axis, point)];
  return reference;
}

ElementMap::ElementMap(const Corners& corners, int dim) : dim_(dim) {
  // Working from one corner keeps the digits of a small element far from the origin.
  for (int corner = 0; corner < 1 << dim; ++corner) terms_[corner] = corners[corner] - corners[0];
  for (int bit = 1; bit < 1 << dim; bit *= 2) {
    for (int low = 0; low < 1 << dim; ++low) {
      if ((low & bit) != 0) continue;
      const Point mean = 0.5 * (terms_[low + bit] + terms_[low]);
      terms_[low + bit] = 0.5 * (terms_[low + bit] - terms_[low]);
      terms_[low] = mean;
    }
  }
  terms_[0] = terms_[0] + corners[0];
}

Point ElementMap::position(const Point& reference) const {
  Point sum{};
  for (int term = (1 << dim_) - 1; term >= 0; --term) sum = sum + monomial(term, reference) * terms_[term];
  return sum;
}

Jacobian ElementMap::jacobian(const Point& reference) const {
  std::array<Point, 3> tangents{};
  if (dim_ == 2) tangents[2][2] = 1;
  for (int axis = 0; axis < dim_; ++axis) {
    const int bit = 1 << axis;
    for (int term = bit; term < 1 << dim_; ++term) {
      if ((term & bit) != 0) tangents[axis] = tangents[axis] + monomial(term - bit, reference) * terms_[term];
    }
  }
  const Point first = cross(tangents[1], tangents[2]);
  return {inner(tangents[0], first), {first, cross(tangents[2], tangents[0]), cross(tangents[0], tangents[1])}};
}

bool ElementMap::is_affine() const {
  const double thinnest = std::min({length(terms_[1]), length(terms_[2]), length(terms_[dim_ == 3 ? 4 : 1])});
  return length(terms_[3]) + length(terms_[5]) + length(terms_[6]) + length(terms_[7]) <= 1e-9 * thinnest;
}

std::optional<Point> ElementMap::locate(const Point& point) const {
  constexpr double tolerance = 1e-8;
  Point reference{};
  for (int newton_step = 0; newton_step < 30; ++newton_step) {
    const Jacobian local = jacobian(reference);
    const Point miss = point - position(reference);
    Point step{};
    for (int axis = 0; axis < dim_; ++axis) step[axis] = inner(local.areas[axis], miss) / local.determinant;
    reference = reference + step;
    for (double& coordinate : reference) coordinate = std::clamp(coordinate, -1.0, 1.0);
    if (length(step) < tolerance) return reference;
  }
  return std::nullopt;
}

}  // namespace yoke::flow
