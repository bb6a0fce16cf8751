#pragma once

#include <yoke/fr/sampling/sample_points.hpp>

namespace yoke::fr {

/// The flux points of this rank's faces on one boundary. A sum over them, with their areas, is the scheme's own
/// integral over that boundary.
struct BoundarySamples {
  BoundarySamples(const Discretisation& scheme, int own_boundary);

  /// What the loads take on the device.
  std::size_t device_bytes() const;

  int boundary;
  SamplePoints points;
  /// What each stands for, directed out of the domain. In an axisymmetric system that is a whole ring.
  std::vector<Point> areas;
  /// From each to the nearest solution points, along the normal.
  std::vector<double> heights;
  std::vector<BoundaryFace> faces;  ///< Of each.
  std::vector<int> places;          ///< Of each among its block's `boundary_points`.
};

}  // namespace yoke::fr
