#pragma once

#include "deck/case.hpp"
#include "element/reference.hpp"
#include "mesh/part.hpp"
#include "scheme/metric_layout.hpp"

namespace yoke::flow {

/// A rank's elements of one shape, with their scheme. Within it, elements count from its first.
struct Block : ElementBlock {
  Block(const ElementBlock& elements, const MeshPart& part, const Case& flow, int slot_points);

  /// The solution points, and then the face rows.
  std::vector<Point> sample_points() const;

  ReferenceElement reference;
  CurvedLayout layout;
  bool fused;               ///< Whether the kernels for quads and hexes take it.
  std::vector<int> curved;  ///< For each element, its place among those that are not affine, or -1.
  std::vector<int> bulged;  ///< The same among those that bulge.
  int curved_count = 0;
  int bulged_count = 0;
};

}  // namespace yoke::flow
