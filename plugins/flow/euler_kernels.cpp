#include <yoke/flow/physics/euler.hpp>
#include <yoke/fr/compile.hpp>

#include "kernels.hpp"

namespace yoke::flow {

template <>
CompiledSystem compile_euler<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(const PhysicsSettings& physics) {
  return compile_system<YOKE_FLOW_REAL, YOKE_FLOW_DIM, YOKE_FLOW_ORDER_BITS>(
      Euler<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(physics), Euler<double, YOKE_FLOW_DIM>(physics));
}

}  // namespace yoke::flow
