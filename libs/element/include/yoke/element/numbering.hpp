#pragma once

#include <yoke/host_device.hpp>

// How quads and hexes count their points, corners and faces.
//
// With n points a side, point (i, j, k) is number i + n j + n^2 k; corners are the points for n = 2.
// Face 2 d + s is the end s (0 for -1, 1 for +1) of axis d. Its points count the other axes in the same way,
// and each is the end of one line of points along d.
namespace yoke::element {

YOKE_HOST_DEVICE constexpr int power(int base, int exponent) {
  return exponent == 0 ? 1 : exponent == 1 ? base : exponent == 2 ? base * base : base * base * base;
}

/// A point's index along an axis.
YOKE_HOST_DEVICE constexpr int index_along(int n, int axis, int point) {
  return axis == 0 ? point % n : axis == 1 ? point / n % n : point / (n * n);
}

/// The line along an axis that a point lies on.
YOKE_HOST_DEVICE constexpr int line_through(int n, int axis, int point) {
  return axis == 0 ? point / n : axis == 1 ? point % n + point / (n * n) * n : point % (n * n);
}

/// The first point of a line. The others follow `power(n, axis)` apart.
YOKE_HOST_DEVICE constexpr int line_start(int n, int axis, int line) {
  return axis == 0 ? line * n : axis == 1 ? line % n + line / n * n * n : line;
}

/// How a face lies on its neighbour's: its two axes are swapped or not, and then each is reversed or not.
enum Orientation : int { ReversesFirst = 1, ReversesSecond = 2, SwapsAxes = 4 };

/// The neighbour's number for a point of a face.
YOKE_HOST_DEVICE constexpr int across_face(int n, int orientation, int point) {
  const int first = (orientation & SwapsAxes) != 0 ? point / n : point % n;
  const int second = (orientation & SwapsAxes) != 0 ? point % n : point / n;
  return ((orientation & ReversesFirst) != 0 ? n - 1 - first : first) +
         ((orientation & ReversesSecond) != 0 ? n - 1 - second : second) * n;
}

}  // namespace yoke::element
