#pragma once

#include "steps/arrays.hpp"

namespace yoke::tomo {

/// Air attenuates nothing, so what it seems to is the beam's change since the flats. This takes off each line the
/// straight line through the air at its two edges, or the level of one edge. `levels` has room for two numbers a line.
template <class Real>
void correct_beam_decay(const Projections<Real>& lines, Air air, Real* levels) {
  const int columns = lines.columns;
  for_each_entry(
      "tomo::air_levels", 2, lines.lines(), KOKKOS_LAMBDA(int side, int line) {
        const bool from_left = air.right == 0 || (side == 0 && air.left > 0);
        const int count = from_left ? air.left : air.right;
        const Real* const values = lines.line(line) + (from_left ? 0 : columns - count);
        Real sum = 0;
        for (int k = 0; k < count; ++k) sum += values[k];
        levels[2 * line + side] = sum / Real(count);
      });
  const Real left_middle = Real(air.left - 1) / 2;
  const Real span = Real(columns - 1) - Real(air.right - 1) / 2 - left_middle;
  for_each_entry(
      "tomo::beam_decay", columns, lines.lines(), KOKKOS_LAMBDA(int column, int line) {
        const Real left = levels[2 * line], right = levels[2 * line + 1];
        lines.line(line)[column] -= left + (right - left) * (Real(column) - left_middle) / span;
      });
}

}  // namespace yoke::tomo
