#pragma once

#include <yoke/element/matrix.hpp>
#include <yoke/element/shape.hpp>

namespace yoke::element {

/// Orthogonal polynomials on a reference element: Legendre's, Dubiner's, and on a pyramid the rational functions of
/// Bergot, Cohen and Durufle (J. Sci. Comput. 42, 2010). A row is a point and a column a mode; mode 0 is the
/// constant 1. With an `axis`, it gives their derivatives along it.
Matrix modes_at(Shape shape, int order, const std::vector<Point>& points, int axis = -1);
/// For each mode, the lowest order that has it.
std::vector<int> mode_degrees(Shape shape, int order);

/// The Lagrange basis of an order on some nodes.
class NodalBasis {
 public:
  NodalBasis(Shape shape, int order, const std::vector<Point>& nodes)
      : shape_(shape), order_(order), to_modes_(inverse(modes_at(shape, order, nodes))) {}

  /// From values at the nodes to values, or derivatives along an axis, at these points.
  Matrix at(const std::vector<Point>& points, int axis = -1) const {
    return modes_at(shape_, order_, points, axis) * to_modes_;
  }
  const Matrix& to_modes() const { return to_modes_; }

 private:
  Shape shape_;
  int order_;
  Matrix to_modes_;
};

/// t^n P(x / t), for Jacobi's polynomial P of degree n and weight (1 - x)^alpha. It stays finite where t is 0.
template <class T>
T scaled_jacobi(int n, double alpha, T x, T t) {
  T lower = 1;
  T value = n == 0 ? lower : ((alpha + 2) * x + alpha * t) / 2.0;
  for (int k = 2; k <= n; ++k) {
    const double sum = 2 * k + alpha;
    const T higher = ((sum - 1) * (sum * (sum - 2) * x + alpha * alpha * t) * value -
                      2 * (k + alpha - 1) * (k - 1) * sum * t * t * lower) /
                     (2 * k * (k + alpha) * (sum - 2));
    lower = value;
    value = higher;
  }
  return value;
}

}  // namespace yoke::element
