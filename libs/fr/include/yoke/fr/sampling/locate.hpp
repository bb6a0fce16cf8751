#pragma once

#include <yoke/communicator.hpp>
#include <yoke/fr/sampling/sample_points.hpp>

namespace yoke::fr {

struct BoundingBox {
  Point lowest;
  Point highest;

  bool holds(const Point& point) const;
};

/// That of its corners, with a safe margin if it has node offsets.
BoundingBox bounding_box(const Partition& part, const Element& element);

struct LocatedPoints {
  SamplePoints samples;
  std::vector<int> owned;    ///< For each of this rank's samples, which point it is.
  std::vector<bool> inside;  ///< For each point, whether any rank has it.
};

/// A point on a face belongs to the first element in the file, whichever rank has it. Collective.
LocatedPoints locate_points(const std::vector<Point>& points, const Discretisation& scheme, const Communicator& ranks);

}  // namespace yoke::fr
