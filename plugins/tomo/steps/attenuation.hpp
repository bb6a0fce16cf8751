#pragma once

#include "scan/detector_line.hpp"
#include "steps/arrays.hpp"

namespace yoke::tomo {

/// Turns counts into attenuation, with the dark field and the open beam of their rows.
template <class Real>
void find_attenuation(const Projections<const float>& counts, const float* dark, const float* beam,
                      const Projections<Real>& result) {
  for_each_entry(
      "tomo::attenuation", counts.columns, counts.lines(), KOKKOS_LAMBDA(int column, int line) {
        const std::int64_t in_frame = std::int64_t{line % counts.rows} * counts.columns;
        const DetectorLine detector{counts.line(line), dark + in_frame, beam + in_frame, counts.columns};
        result.line(line)[column] = detector.attenuation<Real>(column);
      });
}

}  // namespace yoke::tomo
