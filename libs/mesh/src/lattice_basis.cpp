#include "lattice_basis.hpp"

#include <mutex>
#include <yoke/mesh/geometry.hpp>

namespace yoke::mesh {
namespace {

/// A function of the reference point, with its gradient.
struct Factor {
  double value = 1;
  Point gradient = {};

  Factor operator*(const Factor& other) const {
    return {value * other.value, other.value * gradient + value * other.gradient};
  }
};
using Factors = std::array<Factor, max_geometric_order + 1>;

/// Entry n is 1 where a barycentric coordinate is n / order, and 0 at the lattice's planes before that.
Factors silvester_polynomials(int order, const Factor& coordinate) {
  Factors factors;
  for (int n = 1; n <= order; ++n)
    factors[n] = factors[n - 1] * Factor{(order * coordinate.value - n + 1) / n, 1.0 * order / n * coordinate.gradient};
  return factors;
}

ValueAndSlopes by_tabulation(Shape shape, int order, const Point* at_nodes, const Point& reference) {
  const TabulatedPoints sample(shape, order, {reference});
  ValueAndSlopes sum{};
  for (int node = 0; node < sample.values.columns; ++node) {
    sum.value = sum.value + sample.values(0, node) * at_nodes[node];
    for (int axis = 0; axis < 3; ++axis)
      sum.slopes[axis] = sum.slopes[axis] + sample.slopes[axis](0, node) * at_nodes[node];
  }
  return sum;
}

}  // namespace

const NodalBasis& geometric_basis(Shape shape, int order) {
  // Each is made when it is first needed, since the highest orders take a moment.
  static std::once_flag made[element_shapes][max_geometric_order];
  static std::optional<NodalBasis> bases[element_shapes][max_geometric_order];
  std::optional<NodalBasis>& basis = bases[static_cast<int>(shape)][order - 1];
  std::call_once(made[static_cast<int>(shape)][order - 1],
                 [&] { basis.emplace(shape, order, lattice_points(shape, order)); });
  return basis.value();
}

ValueAndSlopes interpolate_lattice(Shape shape, int order, const Point* at_nodes, const Point& reference) {
  if (shape == Shape::Pyramid) return by_tabulation(shape, order, at_nodes, reference);
  // Every other shape is a product of simplices. Each axis belongs to the one that is numbered as its first axis.
  const int dim = info(shape).dim;
  const std::array<int, 3> simplex = {0, is_tensor_product(shape) ? 1 : 0, shape == Shape::Tetrahedron ? 0 : 2};
  std::array<Factors, 3> along;
  std::array<Factor, 3> remainders;
  for (int axis = 0; axis < dim; ++axis) {
    Factor coordinate{(1 + reference[axis]) / 2};
    coordinate.gradient[axis] = 0.5;
    along[axis] = silvester_polynomials(order, coordinate);
    Factor& remainder = remainders[simplex[axis]];
    remainder = {remainder.value - coordinate.value, remainder.gradient - coordinate.gradient};
  }
  std::array<Factors, 3> against;
  for (int axis = 0; axis < dim; ++axis) against[axis] = silvester_polynomials(order, remainders[axis]);
  ValueAndSlopes sum{};
  for (const LatticeIndex& index : lattice(shape, order)) {
    Factor basis;
    LatticeIndex left = {order, order, order};
    for (int axis = 0; axis < dim; ++axis) left[simplex[axis]] -= index[axis];
    for (int axis = 0; axis < dim; ++axis) {
      basis = basis * along[axis][index[axis]];
      if (simplex[axis] == axis) basis = basis * against[axis][left[axis]];
    }
    sum.value = sum.value + basis.value * *at_nodes;
    for (int axis = 0; axis < dim; ++axis) sum.slopes[axis] = sum.slopes[axis] + basis.gradient[axis] * *at_nodes;
    ++at_nodes;
  }
  return sum;
}

}  // namespace yoke::mesh
