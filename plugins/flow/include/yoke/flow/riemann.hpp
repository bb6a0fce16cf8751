#pragma once

#include <yoke/flow/physics/navier_stokes.hpp>
#include <yoke/flow/riemann_kind.hpp>
#include <yoke/fr/compile.hpp>
#include <yoke/registry.hpp>

namespace yoke::flow {

/// Compiles flow's kernels, at every order, around `Riemann::flux(gas, left, right, normal)`.
template <class Riemann, class Real, int Dim>
CompiledKernels kernels_for() {
  return {precision_of<Real>, Dim, [](const CompiledSystem& bundled, const PhysicsSettings& physics) {
            if (bundled.diffuses)
              return with_fluxes<Real, Dim, YOKE_FLOW_ORDER_BITS>(bundled, NavierStokes<Real, Dim, Riemann>(physics),
                                                                  NavierStokes<double, Dim, Riemann>(physics));
            return with_fluxes<Real, Dim, YOKE_FLOW_ORDER_BITS>(bundled, Euler<Real, Dim, Riemann>(physics),
                                                                Euler<double, Dim, Riemann>(physics));
          }};
}

/// Adds a value of the key `riemann`, for the precisions and dimensions that were compiled.
inline void add_riemann_solver(Registry& registry, const std::string& name, std::vector<CompiledKernels> compiled) {
  registry.add_part({"Riemann solver " + name, RiemannKind{name, std::move(compiled)}});
}

}  // namespace yoke::flow
