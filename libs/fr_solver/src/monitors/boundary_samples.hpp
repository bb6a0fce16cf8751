#pragma once

#include <yoke/fr/sampling/sample_points.hpp>

namespace yoke::fr {

/// The Gauss points of this rank's faces on one boundary.
struct BoundarySamples {
  BoundarySamples(const Discretisation& scheme, int boundary);

  SamplePoints points;
  std::vector<Point> areas;  ///< What each stands for, directed out of the domain.
  /// From each to the nearest solution points, along the normal.
  std::vector<double> heights;
  std::vector<BoundaryFace> faces;  ///< Of each.
};

}  // namespace yoke::fr
