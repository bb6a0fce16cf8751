// A boundary type for flow.
#include <yoke/flow/boundary.hpp>
#include <yoke/plugin.hpp>

namespace example {

using namespace yoke::flow;

/// A porous wall with no friction, through which the fluid leaves at a given speed.
struct Suction {
  template <int Dim>
  KOKKOS_INLINE_FUNCTION static Ghost<double, Dim> ghost(const Gas<double>& gas, const Fluid<double, Dim>& inside,
                                                         const double* values, const Vector<double, Dim>& normal) {
    const double speed = values[0];
    const Vector<double, Dim> shortfall = (speed - dot(inside.velocity, normal)) * normal;
    return {conserved(gas, inside.density(), inside.velocity + 2.0 * shortfall, inside.pressure),
            conserved(gas, inside.density(), inside.velocity + shortfall, inside.pressure), false};
  }
};

}  // namespace example

YOKE_EXTENSION("suction", "flow", registry) {
  using yoke::Option;
  yoke::flow::add_boundary<example::Suction>(
      registry, Option::group("suction", "A porous wall.", {Option::expression("speed", "Of the fluid, outwards.")}),
      yoke::flow::Role::BoundaryNormalStress);
}
