#include <yoke/flow/physics/navier_stokes.hpp>
#include <yoke/fr/compile.hpp>

#include "kernels.hpp"

namespace yoke::flow {

template <>
CompiledSystem add_viscosity<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(const CompiledSystem& euler,
                                                            const PhysicsSettings& physics) {
  const auto make = [&](auto number) { return NavierStokes<decltype(number), YOKE_FLOW_DIM>(physics); };
  return with_packs<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(
      with_fluxes<YOKE_FLOW_REAL, YOKE_FLOW_DIM, YOKE_FLOW_ORDER_BITS>(euler, make(YOKE_FLOW_REAL()), make(double())),
      make);
}

}  // namespace yoke::flow
