#pragma once

#include "mesh/topology.hpp"

namespace yoke::flow {

/// All that a rank needs to know of one element. It is plain data, so that it can be sent as bytes.
struct Element {
  Corners corners;
  Neighbours neighbours;
  std::array<int, 6> neighbour_rank;  ///< The rank to exchange with over each face, or -1.
  std::int64_t tag;
  int cell;  ///< Its place in the file.
};

/// One rank's elements: those that exchange with no rank, and then the rest, each along a space-filling curve.
struct MeshPart {
  int dim = 0;
  std::vector<Element> elements;
  int interior_count = 0;
};

/// Puts the elements in their order for the kernels.
MeshPart arrange_part(int dim, const std::vector<Element>& elements);

}  // namespace yoke::flow
