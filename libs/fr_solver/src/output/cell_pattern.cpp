#include "output/cell_pattern.hpp"

#include <algorithm>
#include <numeric>

namespace yoke::fr {
namespace {

/// In lattice units.
using Nodes = std::vector<Point>;

enum VtkType : std::uint8_t {
  VtkTetra = 10,
  VtkPyramid = 14,
  VtkLagrangeCurve = 68,
  VtkLagrangeTriangle,
  VtkLagrangeQuadrilateral,
  VtkLagrangeTetra,
  VtkLagrangeHexahedron,
  VtkLagrangeWedge
};

void add_edge(const Point& from, const Point& to, int n, Nodes& nodes) {
  for (int k = 1; k < n; ++k) nodes.push_back(from + 1.0 * k / n * (to - from));
}

/// The corners of the simplex that is left when the outer layer of nodes is taken off.
Nodes inner_simplex(const Nodes& corners, int n) {
  Nodes inner = corners;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    for (const Point& other : corners) inner[k] = inner[k] + 1.0 / n * (other - corners[k]);
  }
  return inner;
}

/// Layer by layer from the outside: corners, edges, and the faces of a tetrahedron.
void add_simplex(const Nodes& corners, int n, Nodes& nodes) {
  if (n == 0) nodes.push_back(corners[0]);
  if (n <= 0) return;
  nodes.insert(nodes.end(), corners.begin(), corners.end());
  for (int k = 0; k < 3; ++k) add_edge(corners[k], corners[(k + 1) % 3], n, nodes);
  if (corners.size() == 4) {
    for (int k = 0; k < 3; ++k) add_edge(corners[k], corners[3], n, nodes);
    for (const auto& [a, b, c] : {LatticeIndex{0, 1, 3}, {2, 3, 1}, {0, 3, 2}, {0, 2, 1}})
      add_simplex(inner_simplex({corners[a], corners[b], corners[c]}, n), n - 3, nodes);
  }
  add_simplex(inner_simplex(corners, n), n - static_cast<int>(corners.size()), nodes);
}

/// `0` and `1` are the ends of an axis, and `*` is all between.
std::vector<double> places(char code, int n) {
  std::vector<double> all(code == '*' ? n - 1 : 1);
  std::iota(all.begin(), all.end(), code == '*' ? 1 : code == '0' ? 0 : n);
  return all;
}

/// From corners, edges, faces and the inside, each given by a code for x, y and z.
Nodes box_nodes(const std::vector<const char*>& parts, int n) {
  Nodes nodes;
  for (const char* part : parts) {
    for (const double z : places(part[2], n)) {
      for (const double y : places(part[1], n)) {
        for (const double x : places(part[0], n)) nodes.push_back({{x, y, z}});
      }
    }
  }
  return nodes;
}

Nodes wedge_nodes(const Nodes& base, int n) {
  std::array<Nodes, 3> edges;
  Nodes inside;
  for (int k = 0; k < 3; ++k) add_edge(base[k], base[(k + 1) % 3], n, edges[k]);
  for (const auto& [i, j, k] : lattice(Shape::Triangle, n - 3)) inside.push_back({{i + 1.0, j + 1.0, 0}});
  Nodes nodes;
  const auto add = [&](const Nodes& part, char height) {
    for (const double z : places(height, n)) {
      for (const Point& point : part) nodes.push_back({{point[0], point[1], z}});
    }
  };
  for (const char end : {'0', '1'}) add(base, end);
  for (const char end : {'0', '1'}) {
    for (const Nodes& edge : edges) add(edge, end);
  }
  for (const Point& corner : base) add({corner}, '*');
  for (const char end : {'0', '1'}) add(inside, end);
  for (const Nodes& edge : edges) add(edge, '*');
  add(inside, '*');
  return nodes;
}

std::pair<VtkType, Nodes> lagrange_cell(Shape shape, int n) {
  Nodes corners = {{{0, 0, 0}}, {{1.0 * n, 0, 0}}, {{0, 1.0 * n, 0}}};
  Nodes nodes;
  switch (shape) {
    case Shape::Line: return {VtkLagrangeCurve, box_nodes({"000", "100", "*00"}, n)};
    case Shape::Quad:
      return {VtkLagrangeQuadrilateral, box_nodes({"000", "100", "110", "010", "*00", "1*0", "*10", "0*0", "**0"}, n)};
    case Shape::Hex:
      return {VtkLagrangeHexahedron, box_nodes({"000", "100", "110", "010", "001", "101", "111", "011", "*00",
                                                "1*0", "*10", "0*0", "*01", "1*1", "*11", "0*1", "00*", "10*",
                                                "11*", "01*", "0**", "1**", "*0*", "*1*", "**0", "**1", "***"},
                                               n)};
    case Shape::Prism: return {VtkLagrangeWedge, wedge_nodes(corners, n)};
    case Shape::Tetrahedron: corners.push_back({{0, 0, 1.0 * n}}); [[fallthrough]];
    default: add_simplex(corners, n, nodes);
  }
  return {shape == Shape::Triangle ? VtkLagrangeTriangle : VtkLagrangeTetra, nodes};
}

/// Between two layers of the lattice lie upright pyramids, hanging ones, and tetrahedra in the gaps.
VtkCells subdivided_pyramid(int n) {
  const std::vector<LatticeIndex> all = lattice(Shape::Pyramid, n);
  VtkCells cells;
  const auto add = [&](const std::vector<LatticeIndex>& corners) {
    cells.starts.push_back(static_cast<std::int64_t>(cells.connectivity.size()));
    cells.types.push_back(corners.size() == 4 ? VtkTetra : VtkPyramid);
    for (const LatticeIndex& corner : corners)
      cells.connectivity.push_back(std::find(all.begin(), all.end(), corner) - all.begin());
  };
  for (const auto& [i, j, k] : lattice(Shape::Pyramid, n - 1)) {
    const int last = n - 1 - k;
    add({{i, j, k}, {i + 1, j, k}, {i + 1, j + 1, k}, {i, j + 1, k}, {i, j, k + 1}});
    if (i < last) add({{i + 1, j, k}, {i + 1, j + 1, k}, {i, j, k + 1}, {i + 1, j, k + 1}});
    if (j < last) add({{i + 1, j + 1, k}, {i, j + 1, k}, {i, j, k + 1}, {i, j + 1, k + 1}});
    if (i < last && j < last)
      add({{i, j, k + 1}, {i, j + 1, k + 1}, {i + 1, j + 1, k + 1}, {i + 1, j, k + 1}, {i + 1, j + 1, k}});
  }
  return cells;
}

}  // namespace

CellPattern::CellPattern(Shape shape, int order) {
  if (shape == Shape::Pyramid) {
    nodes = lattice_points(shape, order);
    own = subdivided_pyramid(order);
    return;
  }
  const auto cell = lagrange_cell(shape, order);
  nodes = cell.second;
  for (Point& node : nodes) {
    for (int axis = 0; axis < info(shape).dim; ++axis) node[axis] = (2 * std::round(node[axis]) - order) / order;
  }
  own = {{}, std::vector<std::int64_t>(nodes.size()), {0}, {cell.first}};
  std::iota(own.connectivity.begin(), own.connectivity.end(), 0);
}

void CellPattern::append(std::int64_t first_point, VtkCells& cells) const {
  for (const std::int64_t start : own.starts)
    cells.starts.push_back(static_cast<std::int64_t>(cells.connectivity.size()) + start);
  for (const std::int64_t node : own.connectivity) cells.connectivity.push_back(first_point + node);
  cells.types.insert(cells.types.end(), own.types.begin(), own.types.end());
}

}  // namespace yoke::fr
