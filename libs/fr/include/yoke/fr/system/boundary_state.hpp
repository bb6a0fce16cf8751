#pragma once

#include <yoke/fr/system/types.hpp>

namespace yoke::fr {

/// The state on a boundary face, changed so that its own flux has the applied flux's mass and normal momentum. Its
/// pressure is then the one that acts there. A wall keeps its velocity and its temperature, since the whole state is
/// scaled. An open boundary keeps its density, and changes its normal speed and its energy. A place in the layout may
/// be -1.
template <class Pde>
YOKE_HOST_DEVICE typename Pde::Values state_that_carries(const Pde& pde, const FluidLayout& layout,
                                                         const typename Pde::State& applied,
                                                         const typename Pde::Direction& normal, bool is_wall,
                                                         typename Pde::Values state) {
  const auto across = [&](const auto& values) {
    return dot(gather<double, Pde::dim>(&values[layout.momentum], 1), normal);
  };
  if (!is_wall && layout.density >= 0) {
    const double shortfall = applied[layout.density] - pde.flux(pde.local(state), normal)[layout.density];
    for (int axis = 0; axis < Pde::dim; ++axis) state[layout.momentum + axis] += shortfall * normal[axis];
  }
  if (layout.momentum < 0 || (!is_wall && layout.energy < 0)) return state;
  const auto scaled = [&](double factor) {
    typename Pde::Values values = state;
    for (int v = 0; v < Pde::evolved; ++v) values[v] *= is_wall || v == layout.energy ? factor : 1;
    return values;
  };
  // The secant method. An ideal gas is linear in the factor, and needs one step.
  const double target = across(applied);
  double factor = 1;
  double last_factor = 1;
  double last_miss = 0;
  YOKE_NO_UNROLL for (int iteration = 0; iteration < 20; ++iteration) {
    const double miss = across(pde.flux(pde.local(scaled(factor)), normal)) - target;
    if (miss == 0 || (iteration > 1 && abs(factor - last_factor) <= 1e-13 * abs(factor))) return scaled(factor);
    const double next = iteration == 0 ? 1.5 : factor - miss * (factor - last_factor) / (miss - last_miss);
    last_factor = factor;
    last_miss = miss;
    factor = next;
  }
  return state;
}

}  // namespace yoke::fr
