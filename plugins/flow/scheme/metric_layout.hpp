#pragma once

#include "element/numbering.hpp"

namespace yoke::flow {

/// A metric is dim x dim entries of Jacobian::areas, row by row, and then 1 over the determinant.
YOKE_HOST_DEVICE constexpr int metric_size(int dim) { return dim * dim + 1; }

/// What an element that is not affine keeps: its metrics as [entry][point], and then the outward areas of its faces
/// as [face][component][point].
struct CurvedLayout {
  int dim;
  int line_points;

  YOKE_HOST_DEVICE constexpr int points() const { return power(line_points, dim); }
  YOKE_HOST_DEVICE constexpr int face_points() const { return power(line_points, dim - 1); }
  YOKE_HOST_DEVICE constexpr int inverse_volume() const { return dim * dim * points(); }
  YOKE_HOST_DEVICE constexpr int face_area(int face) const {
    return metric_size(dim) * points() + face * dim * face_points();
  }
  YOKE_HOST_DEVICE constexpr int size() const { return face_area(2 * dim); }
};

}  // namespace yoke::flow
