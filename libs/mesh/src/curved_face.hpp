#pragma once

#include "facet.hpp"

namespace yoke::mesh {

/// A face on a boundary, with the shape that its element gives it. It is plain data, so that it can be sent as bytes.
struct CurvedFace {
  Facet flat;          ///< Through its corners.
  double bulge;        ///< No point of it is further from that. 0 if it is straight.
  std::int64_t first;  ///< Where its nodes start in a list. They are those of its own shape's lattice.
  int order;

  /// Adds its nodes to the list, unless it is straight.
  static CurvedFace of(const Partition& part, const Facet& flat, int element, int face, std::vector<Point>& nodes);

  BoundingBox box() const { return flat.box().widened(bulge); }
  /// The lesser of its distance to a point and `reach`.
  double distance_to(const Point& point, const Point* nodes, double reach) const;
};

}  // namespace yoke::mesh
