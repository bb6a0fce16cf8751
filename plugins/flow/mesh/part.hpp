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
  Shape shape;
  std::int64_t bulge;  ///< Where it starts among those of its part, or -1.
};

/// A rank's elements of one shape: those that exchange with no rank, and then the rest, each along a space-filling
/// curve.
struct ElementBlock {
  Shape shape;
  int first;
  int count;
  int interior_count;
};

struct MeshPart {
  int dim = 0;
  int geometric_order = 1;
  std::vector<Element> elements;
  std::vector<Point> bulges;
  std::vector<ElementBlock> blocks;

  ElementMap map(int index) const {
    const Element& element = elements[index];
    return {element.shape, element.corners, geometric_order, element.bulge < 0 ? nullptr : &bulges[element.bulge]};
  }
};

/// Puts the elements in their order for the kernels, and finds the blocks.
void arrange(MeshPart& part);

}  // namespace yoke::flow
