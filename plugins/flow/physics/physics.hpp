#pragma once

#include <type_traits>

#include "physics/riemann/hll.hpp"
#include "physics/riemann/hllc.hpp"
#include "physics/riemann/roe.hpp"
#include "physics/riemann/rusanov.hpp"
#include "physics/viscous.hpp"

namespace yoke::flow {

/// Stands for a choice among the bundled Riemann solvers at run time, which keeps the kernels few.
struct BundledRiemann {};

/// The physics as kernels carry it.
template <class Real, class Riemann = BundledRiemann>
struct Physics {
  Gas<Real> gas;
  Real ldg_beta;
  Real ldg_tau;
  RiemannSolver riemann;

  explicit Physics(const PhysicsSettings& settings)
      : gas(settings),
        ldg_beta(static_cast<Real>(settings.ldg_beta)),
        ldg_tau(static_cast<Real>(settings.ldg_tau)),
        riemann(settings.riemann) {}

  /// The flux from left to right through a face with a unit normal.
  template <int Dim>
  KOKKOS_FORCEINLINE_FUNCTION State<Real, Dim> riemann_flux(const Fluid<Real, Dim>& left, const Fluid<Real, Dim>& right,
                                                            const Vector<Real, Dim>& normal) const {
    if constexpr (std::is_same_v<Riemann, BundledRiemann>) {
      switch (riemann) {
        case RiemannSolver::Hll: return Hll::flux(gas, left, right, normal);
        case RiemannSolver::Hllc: return Hllc::flux(gas, left, right, normal);
        case RiemannSolver::Roe: return Roe::flux(gas, left, right, normal);
        default: return Rusanov::flux(gas, left, right, normal);
      }
    } else {
      return Riemann::flux(gas, left, right, normal);
    }
  }
};

}  // namespace yoke::flow
