#pragma once

#include <yoke/communicator.hpp>

#include "survey/site_set.hpp"

namespace yoke::flow {

struct BoundingBox {
  Point lowest;
  Point highest;

  bool holds(const Point& point) const;
};

/// That of its corners, and if it bulges a safe margin.
BoundingBox bounding_box(const MeshPart& part, const Element& element);

struct LocatedPoints {
  SiteSet sites;
  std::vector<int> owned;    ///< For each of this rank's sites, which point it is.
  std::vector<bool> inside;  ///< For each point, whether any rank has it.
};

/// A point on a face belongs to the first element in the file, whichever rank has it. Collective.
LocatedPoints locate_points(const std::vector<Point>& points, const Discretisation& scheme, const Communicator& ranks);

}  // namespace yoke::flow
