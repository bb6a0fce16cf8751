#pragma once

#include <yoke/registry.hpp>

#include "deck/physics_kinds.hpp"
#include "kernels/ghost_kernel.hpp"

namespace yoke::flow {

/// Adds a `type` of boundary, named after the group. `Condition::ghost(gas, inside, values, normal)` gets the group's
/// expressions in their order. `role` says which viscous fluxes pass.
template <class Condition>
void add_boundary(Registry& registry, const Option& group, Role role) {
  const std::vector<CompiledKernels> compiled = {compiled_for<double, 2>(&find_ghosts<double, 2, Condition>),
                                                 compiled_for<double, 3>(&find_ghosts<double, 3, Condition>),
                                                 compiled_for<float, 2>(&find_ghosts<float, 2, Condition>),
                                                 compiled_for<float, 3>(&find_ghosts<float, 3, Condition>)};
  registry.add_part({"boundary type " + group->name, BoundaryKind{group, BoundaryType::Extension, role, {}, compiled}});
}

}  // namespace yoke::flow
