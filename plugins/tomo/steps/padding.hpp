#pragma once

#include "steps/arrays.hpp"

namespace yoke::tomo {

/// What share of an edge's value goes to a column past that edge. The filter turns a step there into a bright rim, so
/// the value fades as a squared cosine.
template <class Real>
KOKKOS_FUNCTION Real padding_weight(int columns_past_edge, int padding) {
  if (columns_past_edge == 0) return 1;
  if (columns_past_edge > padding) return 0;
  const Real cosine = std::cos(Real(M_PI / 2) * Real(columns_past_edge) / Real(padding + 1));
  return cosine * cosine;
}

}  // namespace yoke::tomo
