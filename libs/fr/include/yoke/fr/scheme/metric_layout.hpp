#pragma once

#include <yoke/element/numbering.hpp>

namespace yoke::fr {

using namespace element;

/// A metric is dim x dim entries of Jacobian::areas, row by row, and then 1 over the determinant.
YOKE_HOST_DEVICE constexpr int metric_size(int dim) { return dim * dim + 1; }

/// What an element that is not affine keeps: its metrics as [entry][point], the outward areas of its faces as
/// [face][component][point], and, if fluxes are over-integrated, the areas where they are taken as [entry][point].
struct CurvedLayout {
  int dim;
  int points;
  int faces;
  int trace_points;
  int extra_points;

  YOKE_HOST_DEVICE constexpr int inverse_volume() const { return dim * dim * points; }
  YOKE_HOST_DEVICE constexpr int face_area(int face) const {
    return metric_size(dim) * points + face * dim * trace_points;
  }
  YOKE_HOST_DEVICE constexpr int flux_areas() const { return extra_points > 0 ? face_area(faces) : 0; }
  YOKE_HOST_DEVICE constexpr int size() const { return face_area(faces) + dim * dim * extra_points; }
};

/// That of a quad or a hex with n points a side, in the fused kernels.
YOKE_HOST_DEVICE constexpr CurvedLayout tensor_layout(int dim, int n) {
  return {dim, power(n, dim), 2 * dim, power(n, dim - 1), 0};
}

}  // namespace yoke::fr
