#pragma once

#include <bitset>
#include <yoke/mesh/mesh.hpp>

namespace yoke::mesh {

/// What lies across one face of an element.
struct Neighbour {
  std::int64_t cell = -1;    ///< By its place in the file, or -1.
  std::int64_t behind = -1;  ///< The cell on the other side of a boundary that is inside the domain.
  int boundary = -1;         ///< Its place among the names given to `connect`, if there is no cell.
  std::uint8_t face = 0;
  std::uint8_t orientation = 0;  ///< For `corners_across`.
  bool is_periodic = false;
  bool is_left = false;  ///< Whether that side is the left of the two.
  /// Across sides that are periodic by rotation: 1 more than the place of the one that turns a vector here into the
  /// neighbour's. Otherwise 0.
  std::uint8_t rotation = 0;
};

using Neighbours = std::array<Neighbour, 6>;
using FaceSet = std::bitset<6>;

/// A face that no second cell shares.
struct OpenFace {
  int cell;
  int face;
  std::vector<int> groups;
};

/// A face of a physical group that two cells share. It is only a marker unless the group has a condition.
struct InnerFace {
  int cell;
  int face;
  int group;
};

/// Which cells touch, and how.
class Topology {
 public:
  /// Joins the cells that share the nodes of a face. If the mesh is cut out of a larger one, `inner` has for each cell
  /// the faces that are joined there, and so are not open.
  explicit Topology(const Mesh& mesh, const std::vector<FaceSet>& inner = {});

  /// Joins two faces. `matching` is b's node at each of a's corners, and `turn` takes a's directions to b's.
  void join(int cell_a, int face_a, int cell_b, int face_b, const FaceNodes& matching, const Rotation& turn = {});

  Neighbour& across(const OpenFace& open) { return neighbours_[open.cell][open.face]; }
  bool is_settled(const OpenFace& open) { return across(open).cell >= 0 || across(open).boundary >= 0; }
  const std::vector<OpenFace>& open_faces() const { return open_faces_; }
  const std::vector<InnerFace>& inner_faces() const { return inner_faces_; }
  /// For each group, how many of its faces belong to no cell.
  const std::vector<int>& stray_faces() const { return stray_faces_; }
  Neighbour& across(const InnerFace& inner) { return neighbours_[inner.cell][inner.face]; }
  /// Makes it a boundary of both its cells.
  void cut(const InnerFace& inner, int boundary);
  std::vector<Neighbours> release() { return std::move(neighbours_); }

 private:
  const Mesh& mesh_;
  std::vector<Neighbours> neighbours_;
  std::vector<OpenFace> open_faces_;
  std::vector<InnerFace> inner_faces_;
  std::vector<int> stray_faces_;
};

}  // namespace yoke::mesh
