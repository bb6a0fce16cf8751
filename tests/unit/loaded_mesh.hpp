#pragma once

#include <algorithm>
#include <map>
#include <yoke/element/quadrature.hpp>
#include <yoke/mesh/connect.hpp>
#include <yoke/mesh/validity.hpp>

#include "support/support.hpp"

namespace yoke::test {

using namespace mesh;

struct Loaded {
  Mesh mesh;
  std::vector<Neighbours> neighbours;

  std::size_t boundary_faces() const {
    std::size_t count = 0;
    for (const Neighbours& faces : neighbours) {
      count += std::count_if(faces.begin(), faces.end(), [](const Neighbour& face) { return face.boundary >= 0; });
    }
    return count;
  }

  double volume() const {
    double sum = 0;
    std::map<Shape, std::vector<int>> by_shape;
    for (int cell = 0; cell < static_cast<int>(mesh.cells.size()); ++cell)
      by_shape[mesh.cells[cell].shape].push_back(cell);
    for (const auto& [shape, cells] : by_shape) {
      const Rule rule = gauss_rule(shape, 2 * mesh.geometric_order);
      const TabulatedPoints sites(shape, mesh.geometric_order, rule.points);
      for (const int cell : cells) {
        const ElementMap map = mesh.map(cell);
        for (int site = 0; site < sites.size(); ++site)
          sum += rule.weights[site] * map.jacobian(sites, site).determinant;
      }
    }
    return sum;
  }
};

inline Loaded connected(Mesh mesh, const Strings& boundaries) {
  Loaded loaded{std::move(mesh), {}};
  orient_and_check_cells(loaded.mesh, 3);
  loaded.neighbours = connect(loaded.mesh, boundaries);
  return loaded;
}

inline std::string fixture(const std::string& name) { return read_file(source_file("tests/data/" + name)); }

}  // namespace yoke::test
