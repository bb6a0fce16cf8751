#pragma once

#include <yoke/flow/physics/navier_stokes.hpp>
#include <yoke/flow/physics/spalart_allmaras.hpp>

namespace yoke::flow {

/// The Reynolds-averaged Navier-Stokes equations. The gas's variables are followed by the density times the variable of
/// the Spalart-Allmaras model. docs/rans.md has the equations.
template <class Real, int Dim>
struct Rans {
  using Laminar = NavierStokes<Real, Dim>;
  static constexpr int model = Laminar::variables;  ///< Its place in a state.
  static constexpr int variables = model + 1;
  static constexpr int fixed_values = 1;
  using State = Vector<Real, variables>;
  using Fixed = Vector<Real, fixed_values>;
  using Direction = Vector<Real, Dim>;
  using Gradient = Vector<State, Dim>;

  Laminar laminar;

  explicit Rans(const PhysicsSettings& settings) : laminar(settings) {}

  /// In a boundary layer at a flight Reynolds number, chi reaches hundreds or thousands.
  static Variable chi_variable() {
    return Variable::scalar("nu-tilde over the viscosity", "chi").unless_given("3").typically(1000);
  }
  static Variables conserved_variables() {
    return joined(Laminar::conserved_variables(),
                  {Variable::scalar("density times nu-tilde", "turbulence").unless_given("0")});
  }
  static Variables primitive_variables() { return joined(Laminar::primitive_variables(), {chi_variable()}); }
  static Variables fixed_fields() { return {Variable::wall_distance()}; }
  static FluidLayout fluid_layout() { return Laminar::fluid_layout(); }

  /// The gas's. Those through which gas may enter have `chi` as their last key.
  static std::vector<BoundaryType> boundary_types() {
    std::vector<BoundaryType> types = Laminar::boundary_types();
    for (int type = 0; type < static_cast<int>(types.size()); ++type) {
      if (place_of_chi(type) >= 0) types[type].values.push_back(chi_variable());
    }
    return types;
  }

  struct Local {
    Fluid<Real, Dim> fluid;
    Real nu_tilde;
    Real viscosity;  ///< Molecular and dynamic.
    Real chi;
    Real wall_distance;
  };
  YOKE_INLINE Local local(const State& state, const Fixed& fixed) const {
    const auto fluid = laminar.local(of_gas(state));
    const Real viscosity = viscosity_of(fluid);
    return {fluid, state[model] * fluid.inverse_density, viscosity, state[model] / viscosity, fixed[0]};
  }
  YOKE_INLINE bool is_admissible(const State& state) const { return laminar.is_admissible(of_gas(state)); }

  YOKE_INLINE State to_conserved(const State& primitive) const {
    const auto gas = laminar.to_conserved(of_gas(primitive));
    return concatenate(gas, primitive[model] * viscosity_of(laminar.local(gas)));
  }
  YOKE_INLINE State to_primitive(const Local& at) const { return concatenate(laminar.to_primitive(at.fluid), at.chi); }
  YOKE_INLINE State primitive_slope(const Local& at, const State& slope) const {
    const auto gas = laminar.primitive_slope(at.fluid, of_gas(slope));
    const Real warming = gas[Dim + 1] / at.fluid.pressure - gas[0] * at.fluid.inverse_density;
    const Real exponent = laminar.gas.viscosity_exponent(at.fluid.pressure * at.fluid.inverse_density);
    return concatenate(gas, slope[model] / at.viscosity - at.chi * exponent * warming);
  }

  YOKE_INLINE State flux(const Local& at, const Direction& area) const {
    const auto gas = laminar.flux(at.fluid, area);
    return concatenate(gas, gas[0] * at.nu_tilde);
  }
  YOKE_INLINE Real wave_speed(const Local& at, const Direction& normal) const {
    return laminar.wave_speed(at.fluid, normal);
  }
  YOKE_INLINE Real max_wave_speed(const Local& at) const { return laminar.max_wave_speed(at.fluid); }
  YOKE_INLINE State riemann_flux(const Local& left, const Local& right, const Direction& normal) const {
    return carried(laminar.riemann_flux(left.fluid, right.fluid, normal), left, right);
  }

  struct Diffusion {
    flow::Diffusion<Real, Dim> of_gas;
    Direction model_flux;

    YOKE_INLINE void add_flux(const Local& at, const Direction& area, State& sum) const {
      auto gas = Rans::of_gas(sum);
      of_gas.add_flux(at.fluid, area, gas);
      sum = concatenate(gas, sum[model] + dot(model_flux, area));
    }
  };
  YOKE_INLINE Diffusion diffusion(const Local& at, const Gradient& gradient) const {
    return {laminar.diffusion(at.fluid, of_gas(gradient), kinematic_eddy_viscosity(at)), model_flux(at, gradient)};
  }
  YOKE_INLINE Real diffusivity(const Local& at) const {
    return maximum(laminar.diffusivity(at.fluid, kinematic_eddy_viscosity(at)),
                   at.viscosity * at.fluid.inverse_density * spalart_allmaras::diffusion_ratio(at.chi));
  }
  YOKE_INLINE void add_face_diffusion(Role role, const Local& at, const Gradient& gradient, const Direction& area,
                                      State& sum) const {
    auto gas = of_gas(sum);
    laminar.add_face_diffusion(role, at.fluid, of_gas(gradient), area, gas, kinematic_eddy_viscosity(at));
    sum = concatenate(gas, sum[model]);
    if (role != Role::BoundaryNormalStress) sum[model] += dot(model_flux(at, gradient), area);
  }

  YOKE_INLINE State source(const Local& at, const Gradient& gradient) const {
    using namespace spalart_allmaras;
    const auto shear = velocity_gradient(at.fluid, of_gas(gradient));
    Real squared_vorticity = 0;
    Direction density_slope;
    YOKE_UNROLL for (int i = 0; i < Dim; ++i) {
      density_slope[i] = gradient[i][0];
      YOKE_UNROLL for (int j = 0; j < i; ++j) squared_vorticity +=
          (shear[i][j] - shear[j][i]) * (shear[i][j] - shear[j][i]);
    }
    const Real density = at.fluid.density(), nu = at.viscosity * at.fluid.inverse_density;
    const Direction slope = nu_tilde_gradient(at, gradient);
    State rate{};
    rate[model] = density * at.nu_tilde * growth_rate(at.chi, nu, sqrt(squared_vorticity), at.wall_distance) +
                  Real(c_b2 / sigma) * density * dot(slope, slope) -
                  nu * diffusion_ratio(at.chi) * dot(density_slope, slope);
    return rate;
  }

  /// No shock reaches a no-slip wall, and there the sensor would take the errors of a thin boundary layer for one. So
  /// within a few elements of a wall, the size that it sees falls with the distance.
  YOKE_INLINE Real shock_viscosity(const Local& at, const Gradient& gradient, Real size) const {
    const Real distance = abs(at.wall_distance);
    const Real share = select(size > 0, distance * inverse_sqrt(distance * distance + 16 * size * size), Real(0));
    return laminar.shock_viscosity(at.fluid, of_gas(gradient), share * size);
  }
  YOKE_INLINE State smoothed_slope(const Local& at, const State& slope) const {
    return concatenate(laminar.smoothed_slope(at.fluid, of_gas(slope)), slope[model]);
  }
  YOKE_INLINE State boundary_smoothing(Role role, const Local& at, const State& flux, const Direction& area) const {
    return concatenate(laminar.boundary_smoothing(role, at.fluid, of_gas(flux), area), Real(0));
  }

  /// The variable is 0 on a no-slip wall. At an opening, `open_boundary_flux` takes it from upwind.
  YOKE_INLINE GhostState<State> boundary(int type, const Local& inside, const double* values,
                                         const Direction& normal) const {
    const auto ghost = laminar.boundary(type, inside.fluid, values, normal);
    const int place = place_of_chi(type);
    const Real outside = place < 0 ? ghost.outside[0] * inside.nu_tilde
                                   : static_cast<Real>(values[place]) * viscosity_of(laminar.local(ghost.outside));
    const bool is_no_slip = type == AdiabaticWall || type == IsothermalWall || type == HeatFluxWall;
    return {concatenate(ghost.outside, outside), concatenate(ghost.on_face, is_no_slip ? Real(0) : outside),
            ghost.is_wall};
  }
  YOKE_INLINE State open_boundary_flux(const State& outward, const Local& inside, const Local& outside,
                                       const Direction& normal) const {
    return carried(laminar.open_boundary_flux(of_gas(outward), inside.fluid, outside.fluid, normal), inside, outside);
  }
  YOKE_INLINE State wall_flux(int type, const State& outward, const Local& inside, const double* values,
                              const Direction& normal) const {
    if (is_by_mass_flow(type)) return flux(local(boundary(type, inside, values, normal).outside, {}), normal);
    return concatenate(laminar.wall_flux(type, of_gas(outward), inside.fluid, values, normal), Real(0));
  }
  YOKE_INLINE auto boundary_integrands(int type, const Local& inside, const Direction& normal) const {
    return laminar.boundary_integrands(type, inside.fluid, normal);
  }

  YOKE_INLINE Loads<Real, Dim> loads(const Local& at, const Gradient& gradient, const Direction& area) const {
    return laminar.loads(at.fluid, of_gas(gradient), area);
  }

 private:
  /// Among the values of a type of boundary, or -1.
  YOKE_INLINE static int place_of_chi(int type) {
    switch (type) {
      case SubsonicInlet: return Dim + 1;
      case FarField:
      case InvariantFarField:
      case TotalPressureInlet:
      case MassFlowInlet:
      case SupersonicInlet: return Dim + 2;
      default: return -1;
    }
  }

  YOKE_INLINE static typename Laminar::State of_gas(const State& state) { return segment<0, model>(state); }
  YOKE_INLINE static flow::Gradient<Real, Dim> of_gas(const Gradient& gradient) {
    flow::Gradient<Real, Dim> own;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) own[axis] = of_gas(gradient[axis]);
    return own;
  }

  YOKE_INLINE Real viscosity_of(const Fluid<Real, Dim>& fluid) const {
    return laminar.gas.viscosity * fluid.viscosity_factor(laminar.gas);
  }
  YOKE_INLINE static Real kinematic_eddy_viscosity(const Local& at) {
    return at.viscosity * at.fluid.inverse_density * spalart_allmaras::viscosity_ratio(at.chi);
  }
  YOKE_INLINE static Direction nu_tilde_gradient(const Local& at, const Gradient& gradient) {
    Direction slope;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) slope[axis] =
        at.fluid.inverse_density * (gradient[axis][model] - at.nu_tilde * gradient[axis][0]);
    return slope;
  }
  YOKE_INLINE static Direction model_flux(const Local& at, const Gradient& gradient) {
    return -at.viscosity * spalart_allmaras::diffusion_ratio(at.chi) * nu_tilde_gradient(at, gradient);
  }

  /// The variable goes with the mass that the gas's own flux lets through, so that a uniform one stays uniform
  /// (Larrouturou, J. Comput. Phys. 95, 1991). The switch of sides is rounded off, which Newton's method needs on the
  /// faces that lie along the stream.
  YOKE_INLINE State carried(const typename Laminar::State& gas, const Local& left, const Local& right) const {
    constexpr double rounding = 0.1;
    const Direction momentum = segment<1, Dim>(left.fluid.state), other = segment<1, Dim>(right.fluid.state);
    const Real at_rest = Real(AllSpeed::min_mach * AllSpeed::min_mach) *
                         (left.fluid.density() + right.fluid.density()) *
                         abs(left.fluid.energy() + right.fluid.energy());
    const Real size =
        sqrt(gas[0] * gas[0] + Real(rounding * rounding / 2) * (dot(momentum, momentum) + dot(other, other) + at_rest));
    return concatenate(gas, (gas[0] * (left.nu_tilde + right.nu_tilde) + size * (left.nu_tilde - right.nu_tilde)) / 2);
  }
};

}  // namespace yoke::flow
