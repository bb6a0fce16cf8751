// A Riemann solver for flow.
#include <yoke/flow/riemann.hpp>
#include <yoke/plugin.hpp>

namespace example {

using namespace yoke::flow;

/// Advection upstream splitting (Liou and Steffen, J. Comput. Phys. 107, 1993). It keeps a resting contact sharp.
struct Ausm {
  template <class Real, int Dim>
  KOKKOS_INLINE_FUNCTION static State<Real, Dim> flux(const Gas<Real>& gas, const Fluid<Real, Dim>& left,
                                                      const Fluid<Real, Dim>& right, const Vector<Real, Dim>& normal) {
    const Real from_left = dot(left.velocity, normal) / left.sound_speed(gas);
    const Real from_right = -dot(right.velocity, normal) / right.sound_speed(gas);
    const Real mach = mach_share(from_left) - mach_share(from_right);
    const Real pressure = pressure_share(from_left) * left.pressure + pressure_share(from_right) * right.pressure;

    const Fluid<Real, Dim>& upwind = mach > 0 ? left : right;
    State<Real, Dim> carried = upwind.state;
    carried[Dim + 1] += upwind.pressure;
    return mach * upwind.sound_speed(gas) * carried + make_state(Real(0), pressure * normal, Real(0));
  }

  /// Each is of a side's Mach number towards the face.
  template <class Real>
  KOKKOS_INLINE_FUNCTION static Real mach_share(Real mach) {
    return std::abs(mach) < 1 ? (mach + 1) * (mach + 1) / 4 : maximum(mach, Real(0));
  }
  template <class Real>
  KOKKOS_INLINE_FUNCTION static Real pressure_share(Real mach) {
    return std::abs(mach) < 1 ? mach_share(mach) * (2 - mach) : Real(mach > 0);
  }
};

}  // namespace example

YOKE_EXTENSION("ausm", "flow", registry) {
  yoke::flow::add_riemann_solver(registry, "ausm", {yoke::flow::kernels_for<example::Ausm, double, 2>()});
}
