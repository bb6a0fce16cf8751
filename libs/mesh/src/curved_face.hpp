#pragma once

#include "facet.hpp"
#include "oriented_box.hpp"

namespace yoke::mesh {

/// A face on a boundary, with the shape that its element gives it, as a polynomial of the coordinates s and t of its
/// own reference shape. It is plain data, so that it can be sent as bytes.
struct CurvedFace {
  OrientedBox box;
  /// Where its coefficients start in a list. That of s^i t^j is at i + (order + 1) j, and a line has only j = 0.
  std::int64_t first;
  int order;
  Shape shape;

  /// Adds its coefficients to the list.
  static CurvedFace of(const Partition& part, int element, int face, std::vector<Point>& coefficients);

  /// From a point. The search for the nearest place begins at `foot`, and leaves it there.
  double squared_distance_to(const Point& point, const Point* coefficients, std::array<double, 2>& foot) const;
  std::array<double, 2> middle() const {
    return shape == Shape::Triangle ? std::array{-1.0 / 3, -1.0 / 3} : std::array{0.0, 0.0};
  }
};

}  // namespace yoke::mesh
