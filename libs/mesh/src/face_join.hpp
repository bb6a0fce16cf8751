#pragma once

#include <yoke/mesh/topology.hpp>

namespace yoke::mesh {

/// One face of one cell.
struct CellFace {
  std::int64_t cell;  ///< Its number in the whole mesh.
  Shape shape;
  std::uint8_t face;
  bool is_curved;
};
CellFace face_of(const Mesh& mesh, int cell, int face);

/// What a and b each have across their common face, or nothing if they are twisted against each other. `matching` is
/// b's node at each of a's corners.
std::optional<std::array<Neighbour, 2>> join_faces(const CellFace& a, const CellFace& b, const FaceNodes& matching,
                                                   const FaceNodes& nodes_of_b);

}  // namespace yoke::mesh
