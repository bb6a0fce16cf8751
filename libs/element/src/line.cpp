#include <algorithm>
#include <cmath>
#include <utility>
#include <yoke/element/line.hpp>

namespace yoke::element {
namespace {

/// The Legendre polynomial and its slope inside (-1, 1), by Bonnet's recursion.
std::pair<double, double> legendre(int degree, double x) {
  double lower = 1;
  double value = x;
  for (int n = 2; n <= degree; ++n) lower = std::exchange(value, ((2 * n - 1) * x * value - (n - 1) * lower) / n);
  return {value, degree * (lower - x * value) / (1 - x * x)};
}

/// Point i of n, with its weight.
std::pair<double, double> gauss_point(int n, int i) {
  double x = 2 * i + 1 == n ? 0 : -std::cos(M_PI * (4 * i + 3) / (4 * n + 2));
  for (int newton_step = 0; newton_step < 8; ++newton_step) {
    const auto [value, slope] = legendre(n, x);
    x -= value / slope;
  }
  return {x, 2 / ((1 - x * x) * std::pow(legendre(n, x).second, 2))};
}

/// The inner ones are the roots of (1 - x^2) P', whose slope Legendre's equation gives.
std::pair<double, double> lobatto_point(int n, int i) {
  const int eigenvalue = n * (n - 1);
  if (i == 0) return {-1, 2.0 / eigenvalue};
  double x = 2 * i + 1 == n ? 0 : -std::cos(M_PI * i / (n - 1));
  for (int newton_step = 0; newton_step < 8; ++newton_step) {
    const auto [value, slope] = legendre(n - 1, x);
    x += (1 - x * x) * slope / (eigenvalue * value);
  }
  return {x, 2 / (eigenvalue * std::pow(legendre(n - 1, x).first, 2))};
}

double basis_without(const std::vector<double>& nodes, std::size_t own, std::size_t left_out, double x) {
  double product = 1;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    if (k != own && k != left_out) product *= (x - nodes[k]) / (nodes[own] - nodes[k]);
  }
  return product;
}

}  // namespace

std::vector<double> lagrange_values(const std::vector<double>& nodes, double x) {
  std::vector<double> values(nodes.size());
  for (std::size_t j = 0; j < nodes.size(); ++j) values[j] = basis_without(nodes, j, j, x);
  return values;
}

std::vector<double> lagrange_slopes(const std::vector<double>& nodes, double x) {
  std::vector<double> slopes(nodes.size());
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      if (k != j) slopes[j] += basis_without(nodes, j, k, x) / (nodes[j] - nodes[k]);
    }
  }
  return slopes;
}

ReferenceLine make_reference_line(int order, PointSet set) {
  ReferenceLine line{};
  const int n = line.points = order + 1;
  for (int i = 0; 2 * i < n; ++i) {
    const auto [x, weight] = set == PointSet::Gauss ? gauss_point(n, i) : lobatto_point(n, i);
    line.node[n - 1 - i] = -x;
    line.node[i] = x;
    line.weight[i] = line.weight[n - 1 - i] = weight;
  }
  const std::vector<double> nodes = nodes_of(line);
  const std::vector<double> at_end = lagrange_values(nodes, -1);
  for (int i = 0; i < n; ++i) {
    const std::vector<double> slopes = lagrange_slopes(nodes, nodes[i]);
    std::copy(slopes.begin(), slopes.end(), line.derivative[i]);
    line.at_end[i] = at_end[i];
    line.lift[i] = at_end[i] / line.weight[i];
  }
  for (int q = 0; q <= n; ++q) {
    const auto [x, weight] = gauss_point(n + 1, q);
    const std::vector<double> values = lagrange_values(nodes, x);
    for (int i = 0; i < n; ++i) {
      line.to_quadrature[q][i] = values[i];
      line.from_quadrature[i][q] = weight * values[i] / line.weight[i];
    }
  }
  return line;
}

}  // namespace yoke::element
