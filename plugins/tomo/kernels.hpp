#pragma once

#include <yoke/device.hpp>

#include "attenuation.hpp"

namespace yoke::tomo {

template <class Real>
struct DeviceView {
  Real cosine;
  Real sine;
  Real weight;
};

/// Counts to attenuation, times the projection's weight. An index runs over [projection][row][column].
template <class Real>
struct Correct {
  const float* counts;
  const float* dark;
  const float* beam;
  const DeviceView<Real>* views;
  Real* attenuation;
  int rows;
  int columns;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const std::int64_t line = index / columns;
    const std::int64_t row_start = line % rows * columns;
    const DetectorLine detector{counts + line * columns, dark + row_start, beam + row_start, columns};
    attenuation[index] =
        views[line / rows].weight * static_cast<Real>(detector.attenuation(static_cast<int>(index % columns)));
  }
};

/// Adds projections `first` to `end - 1` to one pixel. An index runs over [row][i][j] of this rank's band.
template <class Real>
struct BackProject {
  const Real* filtered;
  const DeviceView<Real>* views;
  Real* image;
  int first;
  int end;
  int rows;
  int filtered_columns;
  int size;
  int band_start;
  int band_rows;
  Real axis;  ///< In filtered columns.

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int radius = size / 2;
    const int x = static_cast<int>(index % size) - radius;
    const int y = radius - band_start - static_cast<int>(index / size % band_rows);
    if (x * x + y * y > radius * radius) return;

    const std::int64_t stride = std::int64_t{rows} * filtered_columns;
    const Real* line = filtered + first * stride + index / size / band_rows * filtered_columns;
    Real sum = 0;
    for (int k = first; k < end; ++k, line += stride) {
      const Real at = axis + static_cast<Real>(x) * views[k].cosine + static_cast<Real>(y) * views[k].sine;
      const int left = static_cast<int>(at);
      sum += line[left] + (at - static_cast<Real>(left)) * (line[left + 1] - line[left]);
    }
    image[index] += sum;
  }
};

}  // namespace yoke::tomo
