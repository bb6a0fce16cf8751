#pragma once

#include <yoke/registry.hpp>

#include "deck/physics_kinds.hpp"
#include "general/general_kernels.hpp"
#include "kernels/boundary_kernel.hpp"
#include "kernels/flux_kernels.hpp"
#include "kernels/fused_kernels.hpp"

namespace yoke::flow {

/// Compiles flow's kernels, at every order, around `Riemann::flux(gas, left, right, normal)`.
template <class Riemann, class Real, int Dim>
CompiledKernels kernels_for() {
  return compiled_for<Real, Dim>(FluxKernels<Real, Dim>{
      fused_kernels<Real, Dim, Riemann>, general_kernels<Real, Dim, Riemann>, apply_boundaries<Real, Dim, Riemann>});
}

/// Adds a value of the key `riemann`, for the precisions and dimensions that were compiled.
inline void add_riemann_solver(Registry& registry, const std::string& name, std::vector<CompiledKernels> compiled) {
  registry.add_part({"Riemann solver " + name, RiemannKind{name, RiemannSolver::Rusanov, std::move(compiled)}});
}

}  // namespace yoke::flow
