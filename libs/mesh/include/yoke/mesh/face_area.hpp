#pragma once

#include <yoke/mesh/geometry.hpp>

namespace yoke::mesh {

/// The area of the flat face through a face's corners, times one of its two normals.
inline Point flat_face_area(Shape shape, const Corners& corners, int face) {
  const std::vector<int>& own = info(shape).faces[face].corners;
  const auto between = [&](int from, int to) { return corners[own[to]] - corners[own[from]]; };
  if (own.size() == 2) return cross(between(0, 1), {0, 0, 1});
  return 0.5 * (own.size() == 3 ? cross(between(0, 1), between(1, 2)) : cross(between(0, 3), between(1, 2)));
}

}  // namespace yoke::mesh
