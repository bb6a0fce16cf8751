#pragma once

#include <yoke/mesh/geometry.hpp>

namespace yoke::mesh {

struct GmshType {
  Shape shape;
  int order;
  /// For each node of the shape's lattice, and for each of its corners, Gmsh's number for it.
  std::vector<int> nodes;
  std::vector<int> corners;
};

/// Null unless it is a complete element of order 1 to 4.
const GmshType* find_gmsh_type(int number);

}  // namespace yoke::mesh
