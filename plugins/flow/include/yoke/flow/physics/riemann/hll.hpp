#pragma once

#include <yoke/flow/physics/riemann/roe_average.hpp>

namespace yoke::flow {

/// One mean state between the slowest and the fastest wave (Harten, Lax and van Leer, 1983).
struct Hll {
  template <class Real, int Dim>
  YOKE_INLINE static State<Real, Dim> flux(const Gas<Real>& gas, const Fluid<Real, Dim>& left,
                                           const Fluid<Real, Dim>& right, const Vector<Real, Dim>& normal) {
    const WaveBounds<Real> waves(gas, left, right, normal);
    const Real leftward = minimum(Real(0), waves.slowest);
    const Real rightward = maximum(Real(0), waves.fastest);
    return 1 / (rightward - leftward) *
           (rightward * inviscid_flux(left, normal) - leftward * inviscid_flux(right, normal) +
            leftward * rightward * (right.state - left.state));
  }
};

}  // namespace yoke::flow
