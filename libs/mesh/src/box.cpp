#include <fmt/format.h>

#include <algorithm>
#include <yoke/mesh/box.hpp>

#include "slices.hpp"

namespace yoke::mesh {
namespace {

using Index = std::array<int, 3>;

Index split(std::int64_t flat, const Index& extent) {
  return {static_cast<int>(flat % extent[0]), static_cast<int>(flat / extent[0] % extent[1]),
          static_cast<int>(flat / extent[0] / extent[1])};
}

std::int64_t count_of(const Index& extent) { return std::int64_t{extent[0]} * extent[1] * extent[2]; }

/// An element, by the corners of its cube. Number 8 is the cube's centre.
struct Piece {
  Shape shape;
  std::array<int, 8> corners;
};
using Pieces = std::vector<Piece>;

/// Every way cuts a square along the diagonal from its first corner to its last, so that neighbours fit.
const Pieces& pieces_of(Filling filling, int dim, const Index& index) {
  constexpr Shape tet = Shape::Tetrahedron;
  constexpr Shape pyramid = Shape::Pyramid;
  static const Pieces quad = {{Shape::Quad, {0, 1, 2, 3}}};
  static const Pieces triangles = {{Shape::Triangle, {0, 1, 3}}, {Shape::Triangle, {0, 3, 2}}};
  static const Pieces hex = {{Shape::Hex, {0, 1, 2, 3, 4, 5, 6, 7}}};
  static const Pieces prisms = {{Shape::Prism, {0, 1, 3, 4, 5, 7}}, {Shape::Prism, {0, 3, 2, 4, 7, 6}}};
  static const Pieces tetrahedra = {{tet, {0, 1, 3, 7}}, {tet, {0, 5, 1, 7}}, {tet, {0, 3, 2, 7}},
                                    {tet, {0, 2, 6, 7}}, {tet, {0, 4, 5, 7}}, {tet, {0, 6, 4, 7}}};
  static const Pieces pyramids = {{pyramid, {0, 2, 4, 6, 8}}, {pyramid, {1, 5, 3, 7, 8}}, {pyramid, {0, 4, 1, 5, 8}},
                                  {pyramid, {2, 3, 6, 7, 8}}, {pyramid, {0, 1, 2, 3, 8}}, {pyramid, {4, 6, 5, 7, 8}}};
  static const Pieces between_prisms = {pyramids[0],         pyramids[1],         pyramids[2],
                                        pyramids[3],         {tet, {0, 1, 3, 8}}, {tet, {0, 3, 2, 8}},
                                        {tet, {4, 7, 5, 8}}, {tet, {4, 6, 7, 8}}};
  const bool plain = filling == Filling::Plain || (filling == Filling::Mixed && (index[0] + index[1]) % 2 == 0);
  if (dim == 2) return plain ? quad : triangles;
  if (plain) return hex;
  if (filling == Filling::Mixed) return index[2] % 2 == 0 ? between_prisms : prisms;
  return filling == Filling::Simplices ? tetrahedra : filling == Filling::Prisms ? prisms : pyramids;
}

/// Gives the faces of the last cell that lie on a side of the box to that side's group.
void add_outer_faces(const Box& box, const Index& index, const Piece& piece, Mesh& mesh) {
  const std::vector<FaceInfo>& faces = info(piece.shape).faces;
  for (int side = 0; side < 2 * box.dim; ++side) {
    if (index[side / 2] != (side % 2 == 0 ? 0 : box.cells[side / 2] - 1)) continue;
    const auto on_side = [&](int corner) {
      return piece.corners[corner] < 8 && (piece.corners[corner] >> side / 2 & 1) == side % 2;
    };
    for (int face = 0; face < static_cast<int>(faces.size()); ++face) {
      if (!std::all_of(faces[face].corners.begin(), faces[face].corners.end(), on_side)) continue;
      mesh.groups[side].faces.push_back(mesh.face_nodes(static_cast<int>(mesh.cells.size()) - 1, face));
    }
  }
}

}  // namespace

Mesh make_box(const Box& box, const Communicator& ranks) {
  Mesh mesh;
  mesh.dim = box.dim;
  mesh.is_slice = ranks.size() > 1;
  const Index nodes = {box.cells[0] + 1, box.cells[1] + 1, box.dim == 3 ? box.cells[2] + 1 : 1};
  const auto node_at = [&](const Index& cube, int corner) {
    const Index offset = split(corner, {2, 2, 2});
    return cube[0] + offset[0] + nodes[0] * (cube[1] + offset[1] + std::int64_t{nodes[1]} * (cube[2] + offset[2]));
  };
  const auto add_node = [&](std::int64_t number, const Point& position) {
    mesh.nodes.push_back(position);
    if (mesh.is_slice) mesh.node_numbers.push_back(number);
    return static_cast<int>(mesh.nodes.size()) - 1;
  };
  const Slice cubes = ranks.slice_of(count_of(box.cells));
  const std::int64_t first_node = node_at(split(cubes.first, box.cells), 0);
  const std::int64_t last_node =
      cubes.count == 0 ? -1 : node_at(split(cubes.first + cubes.count - 1, box.cells), (1 << box.dim) - 1);
  for (std::int64_t node = first_node; node <= last_node; ++node) {
    const Index index = split(node, nodes);
    Point position{};
    for (int axis = 0; axis < box.dim; ++axis)
      position[axis] = box.lower[axis] + (box.upper[axis] - box.lower[axis]) * index[axis] / box.cells[axis];
    add_node(node, position);
  }
  for (int face = 0; face < 2 * box.dim; ++face) {
    const char axis = "xyz"[face / 2];
    const std::string name = box.periodic[face / 2] ? fmt::format("periodic-{}-{}", axis, "lr"[face % 2])
                                                    : fmt::format("{}-{}", axis, face % 2 == 0 ? "lower" : "upper");
    mesh.groups.push_back({name, 0, {}});
  }
  for (std::int64_t cube = cubes.first; cube < cubes.first + cubes.count; ++cube) {
    const Index index = split(cube, box.cells);
    std::array<int, 9> node_of{};
    for (int corner = 0; corner < 1 << box.dim; ++corner)
      node_of[corner] = static_cast<int>(node_at(index, corner) - first_node);
    const Pieces& pieces = pieces_of(box.filling, box.dim, index);
    if (pieces[0].shape == Shape::Pyramid)
      node_of[8] = add_node(count_of(nodes) + cube, 0.5 * (mesh.nodes[node_of[0]] + mesh.nodes[node_of[7]]));
    for (const Piece& piece : pieces) {
      Cell& cell = mesh.cells.emplace_back();
      cell.shape = piece.shape;
      for (std::size_t corner = 0; corner < info(piece.shape).corners.size(); ++corner)
        cell.nodes[corner] = node_of[piece.corners[corner]];
      add_outer_faces(box, index, piece, mesh);
    }
  }
  close_slices(mesh, ranks);
  std::int64_t tag = mesh.first_cell;
  for (Cell& cell : mesh.cells) cell.tag = ++tag;
  return mesh;
}

}  // namespace yoke::mesh
