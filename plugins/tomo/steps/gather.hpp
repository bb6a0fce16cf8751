#pragma once

#include "plan/gridding.hpp"
#include "steps/arrays.hpp"

namespace yoke::tomo {

/// Gives a cell of the Fourier grid the samples of the spokes that pass it. A cell looks for its own samples, so no two
/// threads add to one place, and the sum has one order.
template <class Real>
struct GatherOnGrid {
  Projections<const Quad<Real>> samples;  ///< For each spoke, with frequency 0 in the middle.
  const Spoke<Real>* spokes;
  const int* first_in_sector;
  int sectors;
  const Real* window;
  Projections<Complex<Real>> grid;  ///< One for each pair of slices.

  KOKKOS_FUNCTION void operator()(int column, int row) const {
    const int length = grid.columns;
    const int u = 2 * column < length ? column : column - length, v = 2 * row < length ? row : row - length;
    Quad<Real> sum{};
    // The grid is periodic, so a cell near its edge is also just past the opposite one.
    const int other_u = u < 0 ? u + length : u - length, other_v = v < 0 ? v + length : v - length;
    for (int copy = 0; copy < 4; ++copy) add_near(Real(copy % 2 == 0 ? u : other_u), Real(copy < 2 ? v : other_v), sum);
    grid.line(row)[column] = sum.pair(0);
    grid.line(length + row)[column] = sum.pair(1);
  }

  KOKKOS_FUNCTION void add_near(Real u, Real v, Quad<Real>& sum) const {
    const Real corner = Real(window_radius * 1.42);  // How far the window reaches along a diagonal.
    const Real squared = u * u + v * v, outermost = Real(grid.columns) / 2 + corner;
    if (squared > outermost * outermost) return;
    int first = 0, end = samples.count;
    if (squared > 4 * corner * corner) {
      const Real per_radian = Real(sectors) / Real(M_PI);
      const Real angle = std::atan2(v, u) + Real(2 * M_PI), spread = std::asin(corner / std::sqrt(squared));
      first = first_from(static_cast<int>((angle - spread) * per_radian));
      end = first_from(static_cast<int>((angle + spread) * per_radian) + 1);
    }
    const Real spacing = Real(grid.columns) / Real(samples.columns), per_cell = 1 / spacing;
    const int highest = samples.columns / 2 - 1;
    for (int left = clamped(end - first, 0, samples.count), k = first % samples.count; left > 0;
         --left, k = k + 1 == samples.count ? 0 : k + 1) {
      const Real cosine = spokes[k].cosine, sine = spokes[k].sine;
      const Real along = u * cosine + v * sine;
      const int lowest = clamped(static_cast<int>(std::ceil((along - corner) * per_cell)), -highest, highest + 1);
      for (int m = lowest; m <= highest && Real(m) * spacing < along + corner; ++m) {
        const Real du = std::abs(Real(m) * spacing * cosine - u), dv = std::abs(Real(m) * spacing * sine - v);
        if (du < Real(window_radius) && dv < Real(window_radius)) {
          const Quad<Real> sample = samples.line(k)[highest + 1 + m];
          sum.add(window_at(du) * window_at(dv), sample);
        }
      }
    }
  }

  /// Sectors and spokes are counted on past a half turn.
  KOKKOS_FUNCTION int first_from(int sector) const {
    return first_in_sector[sector % sectors] + sector / sectors * samples.count;
  }

  KOKKOS_FUNCTION Real window_at(Real distance) const {
    const Real steps = distance * Real(window_steps_per_cell);
    const int below = static_cast<int>(steps);
    return window[below] + (steps - Real(below)) * (window[below + 1] - window[below]);
  }
};

}  // namespace yoke::tomo
