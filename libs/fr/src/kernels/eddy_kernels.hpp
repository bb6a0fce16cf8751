#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/scheme/settings.hpp>

namespace yoke::fr {

/// Leaves the eddies' velocity for the boundary kernel.
struct InflowEddyKernel {
  Eddies eddies;
  const EddyPoint* points;
  double time;
  double* fluctuations;

  KOKKOS_FUNCTION void operator()(std::int64_t k) const {
    scatter(points[k].velocity(eddies, time), fluctuations + 3 * points[k].index, 1);
  }
};

/// Puts the force that stirs the eddies in, and its work, into a block's source.
template <class Real>
struct PlaneEddyKernel {
  Eddies eddies;
  const EddyPoint* points;
  double time;
  FluidLayout fluid;
  int dim;
  int stored;
  int element_points;
  const Real* solution;
  Real* source;
  bool adds;  ///< To the deck's own source.

  KOKKOS_FUNCTION void operator()(std::int64_t k) const {
    const std::int64_t index = points[k].index;
    const auto at = [&](int v) {
      return (index / element_points * stored + v) * element_points + index % element_points;
    };
    const auto put = [&](int v, double rate) { source[at(v)] = static_cast<Real>(rate + (adds ? source[at(v)] : 0)); };
    const Eddies::Triple acceleration = points[k].velocity(eddies, time);
    double work = 0;
    for (int axis = 0; axis < dim; ++axis) {
      put(fluid.momentum + axis, solution[at(fluid.density)] * acceleration[axis]);
      work += solution[at(fluid.momentum + axis)] * acceleration[axis];
    }
    if (fluid.energy >= 0) put(fluid.energy, work);
  }
};

}  // namespace yoke::fr
