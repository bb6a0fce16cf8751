#pragma once

#include <yoke/mesh/geometry.hpp>

namespace yoke::mesh {

/// Distance along a direction that no mesh is aligned with, so that few points come close in it.
inline double sort_key(const Point& point) { return inner(point, {{0.7390851332, 0.5671432904, 0.3634262144}}); }

}  // namespace yoke::mesh
