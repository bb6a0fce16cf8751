#include "mesh/box.hpp"

#include <fmt/format.h>

namespace yoke::flow {
namespace {

using Index = std::array<int, 3>;

Index split(int flat, const Index& extent) {
  return {flat % extent[0], flat / extent[0] % extent[1], flat / extent[0] / extent[1]};
}

}  // namespace

Mesh make_box(const Box& box) {
  Mesh mesh;
  mesh.dim = box.dim;
  const Index nodes = {box.cells[0] + 1, box.cells[1] + 1, box.dim == 3 ? box.cells[2] + 1 : 1};
  const int node_count = nodes[0] * nodes[1] * nodes[2];
  mesh.nodes.resize(node_count);
  for (int node = 0; node < node_count; ++node) {
    const Index index = split(node, nodes);
    for (int axis = 0; axis < box.dim; ++axis) {
      mesh.nodes[node][axis] = box.lower[axis] + (box.upper[axis] - box.lower[axis]) * index[axis] / box.cells[axis];
    }
  }
  for (int face = 0; face < 2 * box.dim; ++face) {
    const char axis = "xyz"[face / 2];
    const std::string name = box.periodic[face / 2] ? fmt::format("periodic-{}-{}", axis, "lr"[face % 2])
                                                    : fmt::format("{}-{}", axis, face % 2 == 0 ? "lower" : "upper");
    mesh.groups.push_back({name, 0, {}});
  }
  const int cell_count = box.cells[0] * box.cells[1] * box.cells[2];
  mesh.cells.resize(cell_count);
  for (int cell = 0; cell < cell_count; ++cell) {
    const Index index = split(cell, box.cells);
    mesh.cells[cell].tag = cell + 1;
    for (int corner = 0; corner < 1 << box.dim; ++corner) {
      const Index offset = split(corner, {2, 2, 2});
      mesh.cells[cell].nodes[corner] =
          index[0] + offset[0] + nodes[0] * (index[1] + offset[1] + nodes[1] * (index[2] + offset[2]));
    }
    for (int face = 0; face < 2 * box.dim; ++face) {
      const int outermost = face % 2 == 0 ? 0 : box.cells[face / 2] - 1;
      if (index[face / 2] == outermost) mesh.groups[face].faces.push_back(mesh.face_nodes(cell, face));
    }
  }
  return mesh;
}

}  // namespace yoke::flow
