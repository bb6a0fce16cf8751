#include <algorithm>
#include <complex>
#include <yoke/element/basis.hpp>
#include <yoke/element/quadrature.hpp>

namespace yoke::element {
namespace {

using PointSets = std::vector<std::vector<double>>;
#include "point_sets.inc"

std::vector<Point> as_points(const std::vector<double>& numbers, std::size_t dim, std::size_t stride) {
  std::vector<Point> points(numbers.size() / stride);
  for (std::size_t k = 0; k < points.size(); ++k) std::copy_n(&numbers[k * stride], dim, &points[k][0]);
  return points;
}

/// Each point's coordinates are followed by its weight.
Rule as_rule(const std::vector<double>& numbers, std::size_t dim) {
  Rule rule{as_points(numbers, dim, dim + 1), {}};
  for (std::size_t k = dim; k < numbers.size(); k += dim + 1) rule.weights.push_back(numbers[k]);
  return rule;
}

struct LineRule {
  std::vector<double> nodes;
  std::vector<double> weights;
};

/// For the weight ((1 - x) / 2)^alpha. Newton's method finds each root, with those before it divided out.
LineRule gauss_jacobi(int n, int alpha) {
  LineRule rule;
  for (int root = 0; root < n; ++root) {
    double x = -1;
    double slope = 0;
    for (int newton_step = 0; newton_step < 40; ++newton_step) {
      const auto value = scaled_jacobi<std::complex<double>>(n, alpha, {x, 1e-40}, 1);
      slope = value.imag() / 1e-40;
      double pull = 0;
      for (const double known : rule.nodes) pull += 1 / (x - known);
      x -= value.real() / (slope - pull * value.real());
    }
    rule.nodes.push_back(x);
    rule.weights.push_back(2 / ((1 - x * x) * slope * slope));
  }
  return rule;
}

Point collapse(Shape shape, double a, double b, double c) {
  const auto towards_start = [](double x, double along) { return (1 + x) * (1 - along) / 2 - 1; };
  switch (shape) {
    case Shape::Triangle:
    case Shape::Prism: return {{towards_start(a, b), b, c}};
    case Shape::Tetrahedron: return {{towards_start(towards_start(a, b), c), towards_start(b, c), c}};
    case Shape::Pyramid: return {{a * (1 - c) / 2, b * (1 - c) / 2, c}};
    default: return {{a, b, c}};
  }
}

}  // namespace

Rule gauss_rule(Shape shape, int n) {
  const bool triangular = shape == Shape::Triangle || shape == Shape::Prism || shape == Shape::Tetrahedron;
  const LineRule none = {{0}, {1}};
  const LineRule x = gauss_jacobi(n, 0);
  const LineRule y = info(shape).dim < 2 ? none : gauss_jacobi(n, triangular ? 1 : 0);
  const LineRule z =
      info(shape).dim < 3 ? none : gauss_jacobi(n, shape == Shape::Tetrahedron || shape == Shape::Pyramid ? 2 : 0);
  Rule rule;
  for (std::size_t k = 0; k < z.nodes.size(); ++k) {
    for (std::size_t j = 0; j < y.nodes.size(); ++j) {
      for (int i = 0; i < n; ++i) {
        rule.points.push_back(collapse(shape, x.nodes[i], y.nodes[j], z.nodes[k]));
        rule.weights.push_back(x.weights[i] * y.weights[j] * z.weights[k]);
      }
    }
  }
  return rule;
}

Rule lobatto_rule(Shape shape, int n) {
  const ReferenceLine line = make_reference_line(n - 1, PointSet::Lobatto);
  Rule rule;
  for (const LatticeIndex& index : lattice(shape, n - 1)) {
    Point& point = rule.points.emplace_back();
    double& weight = rule.weights.emplace_back(1);
    for (int axis = 0; axis < info(shape).dim; ++axis) {
      point[axis] = line.node[index[axis]];
      weight *= line.weight[index[axis]];
    }
  }
  return rule;
}

std::vector<Point> solution_points(Shape shape, int order, PointSet set) {
  if (set == PointSet::Lobatto) return lobatto_rule(shape, order + 1).points;
  if (shape == Shape::Triangle) return as_points(williams_shunn[order - 1], 2, 2);
  if (shape == Shape::Tetrahedron) return as_points(shunn_ham[order - 1], 3, 3);
  if (shape != Shape::Prism && shape != Shape::Pyramid) return gauss_rule(shape, order + 1).points;
  std::vector<Point> points;
  int side = order + 1;
  for (const double z : gauss_jacobi(order + 1, 0).nodes) {
    for (const Point& at :
         shape == Shape::Prism ? solution_points(Shape::Triangle, order) : gauss_rule(Shape::Quad, side--).points) {
      points.push_back(collapse(shape == Shape::Prism ? Shape::Hex : shape, at[0], at[1], z));
    }
  }
  return points;
}

Rule fine_rule(Shape shape, int order) {
  if (shape == Shape::Triangle) return as_rule(witherden_vincent[order - 1], 2);
  if (shape == Shape::Tetrahedron) return as_rule(witherden_vincent_tetrahedra[order - 1], 3);
  // A pyramid's basis is rational, so only a collapsed rule integrates it exactly.
  if (shape != Shape::Prism) return gauss_rule(shape, order + 2);
  const Rule triangle = fine_rule(Shape::Triangle, order);
  const LineRule line = gauss_jacobi(order + 2, 0);
  Rule rule;
  for (std::size_t layer = 0; layer < line.nodes.size(); ++layer) {
    for (std::size_t k = 0; k < triangle.points.size(); ++k) {
      rule.points.push_back({{triangle.points[k][0], triangle.points[k][1], line.nodes[layer]}});
      rule.weights.push_back(triangle.weights[k] * line.weights[layer]);
    }
  }
  return rule;
}

}  // namespace yoke::element
