#pragma once

#include "steps/arrays.hpp"
#include "steps/median.hpp"

namespace yoke::tomo {

/// Replaces a pixel by the median of the 3 x 3 around it if it is brighter by `threshold` times the open beam.
template <class Real>
void remove_outliers(const Projections<Real>& source, Real threshold, const Projections<Real>& result) {
  for_each_entry(
      "tomo::outliers", source.columns, source.lines(), KOKKOS_LAMBDA(int column, int line) {
        const int row = line % source.rows;
        Real around[9];
        for (int k = 0; k < 9; ++k) {
          around[k] = source.line(
              line - row +
              clamped(row + k / 3 - 1, 0, source.rows - 1))[clamped(column + k % 3 - 1, 0, source.columns - 1)];
        }
        const Real usual = median<Real>(9, [&](int k) { return around[k]; });
        result.line(line)[column] = std::exp(-around[4]) - std::exp(-usual) > threshold ? usual : around[4];
      });
}

}  // namespace yoke::tomo
