#include <yoke/flow/physics/rans.hpp>
#include <yoke/fr/compile.hpp>

#include "kernels.hpp"

namespace yoke::flow {

template <>
CompiledSystem compile_rans<YOKE_FLOW_DIM>(const PhysicsSettings& physics) {
  // Higher orders are seldom of use with this model, and would lengthen the build.
  constexpr unsigned up_to_order_4 = 0b11110;
  const auto make = [&](auto number) { return Rans<decltype(number), YOKE_FLOW_DIM>(physics); };
  return with_packs<double, YOKE_FLOW_DIM>(
      compile_system<double, YOKE_FLOW_DIM, YOKE_FLOW_ORDER_BITS & up_to_order_4>(make(double()), make(double())),
      make);
}

}  // namespace yoke::flow
