#include <yoke/flow/physics/euler.hpp>
#include <yoke/fr/compile.hpp>

#include "kernels.hpp"

namespace yoke::flow {

template <>
CompiledSystem compile_euler<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(const PhysicsSettings& physics) {
  const auto make = [&](auto number) { return Euler<decltype(number), YOKE_FLOW_DIM>(physics); };
  return with_packs<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(
      compile_system<YOKE_FLOW_REAL, YOKE_FLOW_DIM, YOKE_FLOW_ORDER_BITS>(make(YOKE_FLOW_REAL()), make(double())),
      make);
}

}  // namespace yoke::flow
