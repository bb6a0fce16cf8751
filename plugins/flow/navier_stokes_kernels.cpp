#include <yoke/flow/physics/navier_stokes.hpp>
#include <yoke/fr/compile.hpp>

#include "kernels.hpp"

namespace yoke::flow {

template <>
CompiledSystem add_viscosity<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(const CompiledSystem& euler,
                                                            const PhysicsSettings& physics) {
  return with_fluxes<YOKE_FLOW_REAL, YOKE_FLOW_DIM, YOKE_FLOW_ORDER_BITS>(
      euler, NavierStokes<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(physics), NavierStokes<double, YOKE_FLOW_DIM>(physics));
}

}  // namespace yoke::flow
