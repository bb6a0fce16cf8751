#pragma once

#include "mesh/mesh.hpp"

namespace yoke::flow {

/// What lies across one face of an element.
struct Neighbour {
  int cell = -1;      ///< By its place in the file, or -1.
  int boundary = -1;  ///< The deck's condition, if there is no cell.
  std::uint8_t face = 0;
  std::uint8_t orientation = 0;  ///< For `corners_across`.
  bool is_left = false;          ///< Whether that side is the left of the two.
};

using Neighbours = std::array<Neighbour, 6>;

/// A face that no second cell shares.
struct OpenFace {
  int cell;
  int face;
  std::vector<int> groups;
};

/// Which cells touch, and how.
class Topology {
 public:
  /// Joins the cells that share the nodes of a face.
  explicit Topology(const Mesh& mesh);

  /// Joins two faces. `matching` is b's node at each of a's corners.
  void join(int cell_a, int face_a, int cell_b, int face_b, const FaceNodes& matching);

  Neighbour& across(const OpenFace& open) { return neighbours_[open.cell][open.face]; }
  bool is_settled(const OpenFace& open) { return across(open).cell >= 0 || across(open).boundary >= 0; }
  const std::vector<OpenFace>& open_faces() const { return open_faces_; }
  std::vector<Neighbours> release() { return std::move(neighbours_); }

 private:
  const Mesh& mesh_;
  std::vector<Neighbours> neighbours_;
  std::vector<OpenFace> open_faces_;
};

}  // namespace yoke::flow
