#pragma once

#include <yoke/flow/physics/euler.hpp>
#include <yoke/fr/kernels/ghost_kernel.hpp>
#include <yoke/fr/system/equations.hpp>
#include <yoke/registry.hpp>

namespace yoke::flow {

/// Gives a condition the gas, where the kernel has the system.
template <class Condition>
struct OfGas {
  template <int Dim>
  KOKKOS_FORCEINLINE_FUNCTION static auto ghost(const Euler<double, Dim>& system, const Fluid<double, Dim>& inside,
                                                const double* values, const Vector<double, Dim>& normal) {
    return Condition::ghost(system.gas, inside, values, normal);
  }

  template <int Dim>
  static std::any compile(const Value& options, Precision precision) {
    const Equations<double, Dim, Euler<double, Dim>> pde{
        Euler<double, Dim>(read_physics(options, options["equations"].text() == "navier-stokes"))};
    if (precision == Precision::Single) return compile_boundary<float, OfGas>(pde);
    return compile_boundary<double, OfGas>(pde);
  }
};

/// Adds a `type` of boundary, named after the group. `Condition::ghost(gas, inside, values, normal)` gets the group's
/// expressions in their order. `role` says which viscous fluxes pass.
template <class Condition>
void add_boundary(Registry& registry, const Option& group, Role role) {
  BoundaryKind kind({group->name, group->help, {}, role}, ExtensionBoundary);
  kind.options = group;
  for (const Option& key : group->children) kind.values.push_back(Variable::scalar(key->name, key->name));
  kind.compile = [](const Value& options, int dim, Precision precision) {
    return dim == 2 ? OfGas<Condition>::template compile<2>(options, precision)
                    : OfGas<Condition>::template compile<3>(options, precision);
  };
  registry.add_part({"boundary type " + group->name, kind});
}

}  // namespace yoke::flow
