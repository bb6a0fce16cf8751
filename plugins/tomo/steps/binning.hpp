#pragma once

#include "steps/arrays.hpp"

namespace yoke::tomo {

/// Averages the light of `bin` x `bin` pixels, as a coarser detector would. Each row of the result starts at its entry
/// of `first_rows`, and the detector's last rows may not fill one.
template <class Real>
void bin_pixels(const Projections<Real>& source, int bin, const int* first_rows, const Projections<Real>& result) {
  for_each_entry(
      "tomo::bin", result.columns, result.lines(), KOKKOS_LAMBDA(int column, int line) {
        const int first = first_rows[line % result.rows];
        const Real* const corner = source.line(line / result.rows * source.rows + first) + column * bin;
        if (bin == 1) {
          result.line(line)[column] = *corner;
          return;
        }
        const int rows = clamped(source.rows - first, 1, bin);
        Real light = 0;
        for (int i = 0; i < rows; ++i) {
          for (int j = 0; j < bin; ++j) light += std::exp(-corner[i * source.columns + j]);
        }
        result.line(line)[column] = -std::log(light / Real(rows * bin));
      });
}

}  // namespace yoke::tomo
