#pragma once

#include "steps/arrays.hpp"

namespace yoke::tomo {

/// The weight of a column in a full turn whose axis is off the middle. It rises smoothly from 0 at the nearer edge to 2
/// where the opposite view ends, so the two weights of every ray add up to 2 and the filter meets no step.
template <class Real>
KOKKOS_FUNCTION Real overlap_weight(Real column, Real centre, int columns) {
  const Real to_right_edge = Real(columns - 1) - centre;
  const Real overlap = clamped(centre < to_right_edge ? centre : to_right_edge, Real(0.5), Real(columns));
  const Real outwards = centre < to_right_edge ? column - centre : centre - column;
  return 1 + std::sin(Real(M_PI / 2) * clamped(outwards / overlap, Real(-1), Real(1)));
}

}  // namespace yoke::tomo
