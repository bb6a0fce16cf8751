#pragma once

#include <yoke/communicator.hpp>
#include <yoke/fr/sampling/sample_points.hpp>
#include <yoke/mesh/search.hpp>

namespace yoke::fr {

/// The box round the nodes of all ranks' elements. Collective.
BoundingBox extent_of(const Partition& part, const Communicator& ranks);

struct LocatedPoints {
  SamplePoints samples;
  std::vector<int> owned;    ///< For each of this rank's samples, which point it is.
  std::vector<bool> inside;  ///< For each point, whether any rank has it.
};

/// The nearest point of the boundary, if that is within a tenth of its face's size. Collective.
std::optional<Point> nearby_boundary_point(const Point& point, const Discretisation& scheme, const Communicator& ranks);

/// A point on a face belongs to the first element in the file, whichever rank has it. Collective.
LocatedPoints locate_points(const std::vector<Point>& points, const Discretisation& scheme, const Communicator& ranks);

}  // namespace yoke::fr
