#pragma once

#include <cmath>
#include <yoke/host_device.hpp>

namespace yoke::tomo {

/// One detector row of one projection.
struct DetectorLine {
  const float* counts;
  const float* dark;
  const float* beam;
  int columns;

  /// Beer and Lambert's law. A pixel that is dead, or that counted nothing, is bridged from its neighbours.
  template <class Real>
  YOKE_HOST_DEVICE Real attenuation(int column) const {
    int left = column;
    int right = column;
    while (left >= 0 && !is_usable(left)) --left;
    while (right < columns && !is_usable(right)) ++right;
    if (left < 0) return right < columns ? measured<Real>(right) : 0;
    if (right == columns || right == left) return measured<Real>(left);
    return (measured<Real>(left) * Real(right - column) + measured<Real>(right) * Real(column - left)) /
           Real(right - left);
  }

 private:
  YOKE_HOST_DEVICE bool is_usable(int column) const {
    return beam[column] > 0 && counts[column] > dark[column] && std::isfinite(counts[column]);
  }

  template <class Real>
  YOKE_HOST_DEVICE Real measured(int column) const {
    return std::log(beam[column] / (static_cast<Real>(counts[column]) - dark[column]));
  }
};

}  // namespace yoke::tomo
