#include "mesh/validity.hpp"

#include <algorithm>
#include <map>

#include "element/numbering.hpp"

namespace yoke::flow {
namespace {

void mirror_quad(Cell& cell) { std::swap(cell.nodes[1], cell.nodes[2]); }

bool is_valid(const ElementMap& map, int dim, const ReferenceLine& line) {
  const double at_centre = map.jacobian({}).determinant;
  if (!(at_centre > 0)) return false;
  if (map.is_affine()) return true;
  const double ends[] = {-1, 1};
  for (int corner = 0; corner < 1 << dim; ++corner) {
    // A straight angle is poor but works, since no solution point lies on a corner.
    if (map.jacobian(tensor_point(ends, 2, dim, corner)).determinant < -1e-9 * at_centre) return false;
  }
  for (int point = 0; dim == 3 && point < power(line.points, dim); ++point) {
    if (map.jacobian(tensor_point(line.node, line.points, dim, point)).determinant <= 0) return false;
  }
  return true;
}

bool has_collapsed_edge(const Corners& corners, int dim) {
  for (int corner = 0; corner < 1 << dim; ++corner) {
    for (int bit = 1; bit < 1 << dim; bit *= 2) {
      if (corners[corner] == corners[corner ^ bit]) return true;
    }
  }
  return false;
}

}  // namespace

void orient_and_check_cells(Mesh& mesh, const ReferenceLine& line) {
  const int count = static_cast<int>(mesh.cells.size());
  // The majority decides, so that an error names the odd element out.
  std::map<int, int> balance;
  for (int cell = 0; cell < count; ++cell) {
    balance[mesh.cells[cell].region] += ElementMap(mesh.corners(cell), mesh.dim).jacobian({}).determinant < 0 ? -1 : 1;
  }
  for (int cell = 0; cell < count; ++cell) {
    if (mesh.dim == 2 && balance[mesh.cells[cell].region] < 0) mirror_quad(mesh.cells[cell]);
    const Corners corners = mesh.corners(cell);
    if (has_collapsed_edge(corners, mesh.dim)) {
      mesh.fail(mesh.cells[cell].line, mesh.describe(cell) + " has an edge of no length",
                "Mesh that place again without collapsed elements.");
    }
    if (!is_valid(ElementMap(corners, mesh.dim), mesh.dim, line)) {
      mesh.fail(mesh.cells[cell].line, mesh.describe(cell) + " is inverted: its Jacobian is not positive",
                "Check the order and positions of its nodes; smooth or refine the mesh there.");
    }
  }
}

}  // namespace yoke::flow
