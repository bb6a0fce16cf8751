#pragma once

#include <algorithm>
#include <vector>
#include <yoke/element/point.hpp>

namespace yoke::mesh {

using element::Point;

/// A box with axes of its own. One that lies along a smooth surface is far thinner than one along x, y and z.
struct OrientedBox {
  Point centre;
  std::array<Point, 3> axes;  ///< Orthonormal. The last is the surface's normal.
  Point half_sides;

  /// The least with these axes that holds the points.
  static OrientedBox around(const std::vector<Point>& points, const std::array<Point, 3>& axes) {
    OrientedBox box{points[0], axes, {}};
    for (int k = 0; k < 3; ++k) {
      double lowest = 0, highest = 0;
      for (const Point& point : points) {
        lowest = std::min(lowest, inner(point - points[0], axes[k]));
        highest = std::max(highest, inner(point - points[0], axes[k]));
      }
      box.centre = box.centre + (lowest + highest) / 2 * axes[k];
      box.half_sides[k] = (highest - lowest) / 2;
    }
    return box;
  }

  /// The first is the part of `along` that is across the normal.
  static std::array<Point, 3> axes_from(const Point& along, const Point& unit_normal) {
    const Point second = unit(cross(unit_normal, along));
    return {cross(second, unit_normal), second, unit_normal};
  }

  void add_corners(std::vector<Point>& points) const {
    for (int corner = 0; corner < 8; ++corner) {
      Point& point = points.emplace_back(centre);
      for (int k = 0; k < 3; ++k) point = point + ((corner >> k & 1) != 0 ? 1 : -1) * half_sides[k] * axes[k];
    }
  }

  double squared_distance_to(const Point& point) const {
    double sum = 0;
    for (int k = 0; k < 3; ++k) {
      // This is max(beyond, 0) with no branch, which a search could not predict.
      const double beyond = std::abs(inner(point - centre, axes[k])) - half_sides[k];
      sum += (beyond + std::abs(beyond)) * beyond;
    }
    return sum / 2;
  }
};

}  // namespace yoke::mesh
