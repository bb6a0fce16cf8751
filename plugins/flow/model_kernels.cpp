#include <yoke/flow/physics/axisymmetric.hpp>
#include <yoke/flow/physics/rans.hpp>
#include <yoke/flow/physics/rotating.hpp>
#include <yoke/fr/compile.hpp>

#include "kernels.hpp"

// The build compiles this once for each model and dimension.
namespace yoke::flow {
namespace {

constexpr int dim = YOKE_FLOW_DIM;
constexpr bool is_rans = YOKE_FLOW_IS_RANS;

template <class Real, int Dim>
using Gaseous = std::conditional_t<is_rans, Rans<Real, Dim>, NavierStokes<Real, Dim>>;

/// Fused kernels take long to compile. The processor has no use for them without a split form, and orders above 4 are
/// rare with these models.
template <class Make>
CompiledSystem compile_model(const Make& make) {
  constexpr unsigned orders = on_gpu ? YOKE_FLOW_ORDER_BITS & 0b11110 : 0;
  return with_packs<double, dim>(compile_system<double, dim, orders>(make(double()), make(double())), make);
}

}  // namespace

#if defined(YOKE_FLOW_ROTATING)
template <>
CompiledSystem compile_rotating<dim, is_rans>(const PhysicsSettings& physics, const Point& angular_velocity) {
  return compile_model([&](auto number) {
    return Rotating<decltype(number), dim, Gaseous<decltype(number), dim>>(physics, angular_velocity);
  });
}
#elif defined(YOKE_FLOW_AXISYMMETRIC)
template <>
CompiledSystem compile_axisymmetric<is_rans>(const PhysicsSettings& physics) {
  return compile_model(
      [&](auto number) { return Axisymmetric<decltype(number), Gaseous<decltype(number), 3>>(physics); });
}
#else
template <>
CompiledSystem compile_rans<dim>(const PhysicsSettings& physics) {
  return compile_model([&](auto number) { return Gaseous<decltype(number), dim>(physics); });
}
#endif

}  // namespace yoke::flow
