#pragma once

#include <utility>
#include <yoke/fr/system/member_forms.hpp>
#include <yoke/fr/system/members.hpp>

namespace yoke::fr {

/// What the system's pointwise functions take: its `local` of the state, or else the state itself.
template <class System, class Real, int Stored>
YOKE_INLINE auto local_of([[maybe_unused]] const System& system, const Vector<Real, Stored>& values) {
  constexpr int count = System::variables;
  if constexpr (has_local<System> && Stored > count) {
    return system.local(segment<0, count>(values), segment<count, Stored - count>(values));
  } else if constexpr (has_local<System>) {
    return system.local(values);
  } else if constexpr (Stored > count) {
    return StateAndFixed<Real, count, Stored - count>{segment<0, count>(values),
                                                      segment<count, Stored - count>(values)};
  } else {
    return values;
  }
}

/// A system as the kernels call it, with a default for all that it leaves out.
template <class Number, int Dim, class System>
struct Equations {
  using Real = Number;
  static constexpr int dim = Dim;
  static constexpr int evolved = System::variables;
  static constexpr int stored = stored_count<System>();
  static constexpr int fixed = stored - evolved;

  using State = Vector<Real, evolved>;
  using Values = Vector<Real, stored>;  ///< The state, and then the fixed values.
  using Direction = Vector<Real, Dim>;
  using Gradient = Vector<Values, Dim>;  ///< Entry j is the derivative along axis j.
  using Fixed = Vector<Real, (fixed > 0 ? fixed : 1)>;
  using OwnLocal = decltype(local_of(std::declval<const System&>(), std::declval<const Values&>()));

  struct Local {
    Values values;
    OwnLocal own;
  };

  static constexpr bool diffuses = is_diffusive<System>;
  static constexpr bool gives_source = has_source<System>;
  static constexpr bool source_reads_both_gradients =
      fixed > 0 &&
      IsValid<void, SourceOfBothGradients, System, OwnLocal, Vector<State, Dim>, Vector<Fixed, Dim>>::value;
  static constexpr bool source_reads_gradient =
      source_reads_both_gradients || IsValid<void, SourceOfGradient, System, OwnLocal, Vector<State, Dim>>::value;
  static constexpr bool needs_gradient = diffuses || source_reads_gradient;
  static constexpr bool gives_stiff_source = has_stiff_source<System>;
  static constexpr bool gives_product = has_nonconservative_product<System>;
  /// Whether anything outside the divergence has derivatives in it.
  static constexpr bool has_derivative_terms = source_reads_gradient || gives_product;
  static constexpr bool gives_sided_flux = IsValid<void, SidedRiemannFlux, System, OwnLocal, Direction>::value;
  static constexpr bool is_conservative = !gives_product && !gives_sided_flux;
  static constexpr bool converts_with_fixed =
      fixed > 0 && IsValid<void, ConversionWithFixed, System, State, Fixed>::value;
  static constexpr bool gives_limiter = has_is_within_bounds<System> || has_limited_state<System>;
  static constexpr bool gives_entropy = has_entropy<System>;
  static constexpr bool gives_two_point_flux = has_split_form<System>;
  static constexpr bool can_split = false;  ///< See SplitForm.
  static constexpr bool gives_eddy_viscosity = has_eddy_viscosity<System>;
  /// Whether artificial viscosity can act. It needs the kernels of diffusion: see WithZeroDiffusion.
  static constexpr bool smooths = diffuses && has_shock_viscosity<System>;
  static constexpr bool gives_sampled_flux = has_wall_model<System>;
  static constexpr bool gives_loads = has_loads<System>;
  static constexpr bool gives_boundary_integrands = has_boundary_integrands<System>;
  static constexpr bool axisymmetric = is_axisymmetric<System>;
  static constexpr int components = axisymmetric ? 3 : Dim;  ///< Of a velocity or a force.
  /// With no chain rule, the gradients that expressions see are those of the primitive variables' own polynomials.
  static constexpr bool differentiates_primitives = has_to_primitive<System> && !has_primitive_slope<System>;

  template <class Own>
  struct Diffusion {
    Own own;  ///< What the system's `diffusion` gives, or else the gradient of the state.
    Real artificial_viscosity;
    Gradient gradient;
  };

  /// What passes through a face. A conservative system pays for one side only.
  using FaceFlux = std::conditional_t<is_conservative, State, SidedFlux<State>>;

  System system;

  YOKE_INLINE Local local(const Values& values) const { return {values, local_of(system, values)}; }

  YOKE_INLINE static State state_of(const Values& values) { return segment<0, evolved>(values); }
  /// With the fixed values of `rest`.
  YOKE_INLINE static Values with_fixed(const State& state, Values rest = {}) {
    YOKE_UNROLL for (int v = 0; v < evolved; ++v) rest[v] = state[v];
    return rest;
  }

  YOKE_INLINE bool is_admissible(const State& state) const { return system.is_admissible(state); }
  YOKE_INLINE State flux(const Local& at, const Direction& area) const { return system.flux(at.own, area); }
  YOKE_INLINE static constexpr bool splits() { return false; }

  /// From left to right along a unit normal. The default is Rusanov's.
  YOKE_INLINE FaceFlux riemann_flux(const Local& left, const Local& right, const Direction& normal) const {
    if constexpr (gives_sided_flux) {
      return system.riemann_flux(left.own, right.own, normal);
    } else if constexpr (has_riemann_flux<System>) {
      return with_product(system.riemann_flux(left.own, right.own, normal), left, right, normal);
    } else {
      return rusanov_flux(left, right, normal);
    }
  }

  YOKE_INLINE FaceFlux rusanov_flux(const Local& left, const Local& right, const Direction& normal) const {
    const Real speed = maximum<Real>(system.wave_speed(left.own, normal), system.wave_speed(right.own, normal));
    return with_product(Real(0.5) * (flux(left, normal) + flux(right, normal) + speed * dissipated_jump(left, right)),
                        left, right, normal);
  }

  /// Where the conversion depends on the fixed fields, as a stress does on a modulus, a uniform state has a jump in its
  /// conserved variables wherever the material has one. So the jump is that of the primitive variables, converted with
  /// the material of the side that makes it smaller. A field that vanishes, as a radius does on its axis, leaves no
  /// finite primitive variables, and there the conserved ones serve.
  YOKE_INLINE State dissipated_jump(const Local& left, const Local& right) const {
    State jump = state_of(left.values - right.values);
    if constexpr (converts_with_fixed && !has_riemann_flux<System>) {
      const auto as_on = [&](const Local& side, const Local& other) {
        return to_conserved(with_fixed(state_of(to_primitive(other)), side.values));
      };
      const State on_left = state_of(left.values - as_on(left, right));
      const State on_right = state_of(as_on(right, left) - right.values);
      YOKE_UNROLL for (int v = 0; v < evolved; ++v) {
        const Real smaller = select(abs(on_left[v]) < abs(on_right[v]), on_left[v], on_right[v]);
        jump[v] = select(abs(smaller) < Real(HUGE_VAL), smaller, jump[v]);
      }
    }
    return jump;
  }

  /// Between two subcells. Rusanov's is the default, since it keeps states positive.
  YOKE_INLINE FaceFlux subcell_flux(const Local& left, const Local& right, const Direction& normal) const {
    if constexpr (has_riemann_flux_in_subcells<System>) {
      return System::riemann_flux_in_subcells ? riemann_flux(left, right, normal) : rusanov_flux(left, right, normal);
    } else {
      return rusanov_flux(left, right, normal);
    }
  }

  /// The non-conservative product B(q) grad q, for the gradient that is `change` times `direction`.
  YOKE_INLINE State product([[maybe_unused]] const Local& at, const Values& change, const Direction& direction) const {
    [[maybe_unused]] Gradient gradient;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] = direction[axis] * change;
    if constexpr (fixed > 0 && IsValid<void, ProductOfBothGradients, System, OwnLocal, Vector<State, Dim>,
                                       Vector<Fixed, Dim>>::value) {
      return system.nonconservative_product(at.own, gradient_of_state(gradient), gradient_of_fixed(gradient));
    } else if constexpr (gives_product) {
      return system.nonconservative_product(at.own, gradient_of_state(gradient));
    } else {
      return {};
    }
  }

  /// Gives each side of a jump half of the product's integral along the straight path between them (Pares, SIAM J.
  /// Numer. Anal. 44, 2006), by Gauss's rule of three points.
  YOKE_INLINE FaceFlux with_product(const State& common, [[maybe_unused]] const Local& left,
                                    [[maybe_unused]] const Local& right,
                                    [[maybe_unused]] const Direction& normal) const {
    if constexpr (is_conservative) {
      return common;
    } else {
      const Values change = right.values - left.values;
      State half{};
      YOKE_NO_UNROLL for (int k = gives_product ? -1 : 2; k <= 1; ++k) {
        const Values between = left.values + Real(0.5 + k * 0.3872983346207417) * change;
        half += Real(k == 0 ? 8.0 / 36 : 5.0 / 36) * product(local(between), change, normal);
      }
      return {common + half, common - half};
    }
  }

  /// In any direction. The default is exact for advection, and up to sqrt(Dim) too high for waves that spread.
  YOKE_INLINE Real max_wave_speed(const Local& at) const {
    if constexpr (has_max_wave_speed<System>) {
      return system.max_wave_speed(at.own);
    } else {
      Direction speeds;
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
        Direction normal{};
        normal[axis] = 1;
        speeds[axis] = system.wave_speed(at.own, normal);
      }
      return norm(speeds);
    }
  }

  // An element's size comes as one number, `filter_width`, whose sign says what it is for. Above 0 it is the width of
  // the subgrid model's filter, and below 0 it is minus the size for the artificial viscosity. With 0 neither acts.

  YOKE_INLINE Real eddy_viscosity([[maybe_unused]] const Local& at, [[maybe_unused]] const Gradient& gradient,
                                  [[maybe_unused]] Real filter_width) const {
    if constexpr (gives_eddy_viscosity) {
      if (any_lane(filter_width > 0)) return system.eddy_viscosity(at.own, gradient_of_state(gradient), filter_width);
    }
    return 0;
  }

  YOKE_INLINE Real artificial_viscosity([[maybe_unused]] const Local& at, [[maybe_unused]] const Gradient& gradient,
                                        [[maybe_unused]] Real filter_width) const {
    if constexpr (has_shock_viscosity<System>) {
      if (any_lane(filter_width < 0))
        return select(filter_width < 0, system.shock_viscosity(at.own, gradient_of_state(gradient), -filter_width),
                      Real(0));
    }
    return 0;
  }

  /// Whichever of those two acts.
  YOKE_INLINE Real added_viscosity(const Local& at, const Gradient& gradient, Real filter_width) const {
    return eddy_viscosity(at, gradient, filter_width) + artificial_viscosity(at, gradient, filter_width);
  }

  /// Without the artificial viscosity.
  YOKE_INLINE Real diffusivity([[maybe_unused]] const Local& at, [[maybe_unused]] Real eddy_viscosity = 0) const {
    if constexpr (diffuses && gives_eddy_viscosity) {
      return system.diffusivity(at.own, eddy_viscosity);
    } else if constexpr (diffuses) {
      return system.diffusivity(at.own);
    } else {
      return 0;
    }
  }

  /// What the diffusive fluxes through all areas at a point have in common.
  YOKE_INLINE auto diffusion(const Local& at, const Gradient& gradient, Real filter_width = 0) const {
    const auto own = own_diffusion(at, gradient, filter_width);
    return Diffusion<decltype(own)>{own, artificial_viscosity(at, gradient, filter_width), gradient};
  }

  template <class Own>
  YOKE_INLINE void add_diffusive_flux(const Local& at, const Diffusion<Own>& common, const Direction& area,
                                      State& sum) const {
    add_own_flux(at, common.own, area, sum);
    if constexpr (smooths) {
      if (any_lane(common.artificial_viscosity > 0))
        sum += artificial_flux(at, common.gradient, common.artificial_viscosity, area);
    }
  }

  /// No eddy viscosity acts through a boundary.
  YOKE_INLINE void add_face_diffusion(Role role, const Local& at, const Gradient& gradient, const Direction& area,
                                      State& sum, Real filter_width = 0) const {
    [[maybe_unused]] const Real eddy_width = role > Role::Right ? Real(0) : filter_width;
    if constexpr (has_add_face_diffusion<System> && gives_eddy_viscosity) {
      system.add_face_diffusion(role, at.own, gradient_of_state(gradient), area, sum,
                                eddy_viscosity(at, gradient, eddy_width));
    } else if constexpr (has_add_face_diffusion<System>) {
      system.add_face_diffusion(role, at.own, gradient_of_state(gradient), area, sum);
    } else {
      add_own_flux(at, own_diffusion(at, gradient, eddy_width), area, sum);
    }
    if constexpr (smooths) {
      const Real viscosity = artificial_viscosity(at, gradient, filter_width);
      if (any_lane(viscosity > 0)) sum += passing(role, at, artificial_flux(at, gradient, viscosity, area), area);
    }
  }

  /// In whichever form the system has it.
  YOKE_INLINE State source([[maybe_unused]] const Local& at, [[maybe_unused]] const Gradient& gradient) const {
    if constexpr (source_reads_both_gradients) {
      return system.source(at.own, gradient_of_state(gradient), gradient_of_fixed(gradient));
    } else if constexpr (source_reads_gradient) {
      return system.source(at.own, gradient_of_state(gradient));
    } else if constexpr (gives_source) {
      return system.source(at.own);
    } else {
      return {};
    }
  }

  /// What the artificial viscosity's divergence has in cylindrical coordinates, beyond that in the plane.
  YOKE_INLINE State axisymmetric_smoothing(const Local& at, const Gradient& gradient, Real filter_width) const {
    const Real viscosity = artificial_viscosity(at, gradient, filter_width);
    return any_lane(viscosity > 0) ? system.axisymmetric_smoothing(at.own, gradient_of_state(gradient), viscosity)
                                   : State{};
  }

  YOKE_INLINE bool is_within_bounds([[maybe_unused]] const Values& values, [[maybe_unused]] const Local& mean) const {
    if constexpr (has_is_within_bounds<System>) {
      return system.is_within_bounds(local(values).own, mean.own);
    } else {
      return true;
    }
  }

  YOKE_INLINE State limited_state(const Values& values) const {
    if constexpr (has_limited_state<System>) {
      return system.limited_state(local(values).own);
    } else {
      return state_of(values);
    }
  }

  /// The fixed values pass through these three.
  YOKE_INLINE Values to_conserved(const Values& primitives) const {
    if constexpr (converts_with_fixed) {
      return with_fixed(system.to_conserved(state_of(primitives), segment<evolved, fixed>(primitives)), primitives);
    } else if constexpr (has_to_conserved<System>) {
      return with_fixed(system.to_conserved(state_of(primitives)), primitives);
    } else {
      return primitives;
    }
  }

  YOKE_INLINE Values to_primitive(const Local& at) const {
    if constexpr (has_to_primitive<System>) {
      return with_fixed(system.to_primitive(at.own), at.values);
    } else {
      return at.values;
    }
  }

  YOKE_INLINE Values primitive_slope([[maybe_unused]] const Local& at, const Values& slope) const {
    if constexpr (has_primitive_slope<System>) {
      return with_fixed(system.primitive_slope(at.own, state_of(slope)), slope);
    } else {
      return slope;
    }
  }

  /// `given` has the deck's values for this boundary, and the unit normal points outwards.
  YOKE_INLINE GhostState<State> ghost(int type, const Local& inside, const double* given,
                                      [[maybe_unused]] const Direction& normal) const {
    if constexpr (has_boundary<System>) {
      if (type >= 0) {
        const auto own = system.boundary(type, inside.own, given, normal);
        return {own.outside, own.on_face, own.is_wall};
      }
    }
    const State state =
        state_of(type == DirichletBoundary ? to_conserved(with_fixed(gather<Real, evolved>(given, 1), inside.values))
                                           : Values(inside.values));
    return {state, state, false};
  }

  /// What a boundary condition itself lets diffuse out through a unit area.
  YOKE_INLINE State boundary_diffusion([[maybe_unused]] int type, [[maybe_unused]] const Local& inside,
                                       [[maybe_unused]] const double* given,
                                       [[maybe_unused]] const Direction& normal) const {
    if constexpr (has_boundary_diffusion<System>) {
      if (type >= 0) return system.boundary_diffusion(type, inside.own, given, normal);
    }
    if constexpr (diffuses) {
      if (type == NeumannBoundary) return -gather<Real, evolved>(given, 1);
    }
    return {};
  }

  /// What leaves through a unit area of a boundary, by the state at some height above it.
  YOKE_INLINE State sampled_flux(int type, const Local& sample, Real height, const double* given,
                                 const Direction& normal) const {
    return system.wall_model(type, sample.own, height, given, normal);
  }

  YOKE_INLINE static Vector<Fixed, Dim> gradient_of_fixed(const Gradient& gradient) {
    Vector<Fixed, Dim> own;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) own[axis] = segment<evolved, fixed>(gradient[axis]);
    return own;
  }

  YOKE_INLINE static Vector<State, Dim> gradient_of_state(const Gradient& gradient) {
    Vector<State, Dim> own;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) own[axis] = state_of(gradient[axis]);
    return own;
  }

 private:
  YOKE_INLINE auto own_diffusion([[maybe_unused]] const Local& at, const Gradient& gradient,
                                 [[maybe_unused]] Real filter_width) const {
    if constexpr (has_diffusion<System> && gives_eddy_viscosity) {
      return system.diffusion(at.own, gradient_of_state(gradient), eddy_viscosity(at, gradient, filter_width));
    } else if constexpr (has_diffusion<System>) {
      return system.diffusion(at.own, gradient_of_state(gradient));
    } else {
      return gradient_of_state(gradient);
    }
  }

  template <class Own>
  YOKE_INLINE void add_own_flux([[maybe_unused]] const Local& at, [[maybe_unused]] const Own& own,
                                [[maybe_unused]] const Direction& area, [[maybe_unused]] State& sum) const {
    if constexpr (has_diffusion<System>) {
      own.add_flux(at.own, area, sum);
    } else if constexpr (diffuses) {
      sum += system.diffusive_flux(at.own, own, area);
    }
  }

  /// Minus the viscosity times the slope across the area. That is of the conserved variables unless the system says.
  YOKE_INLINE State artificial_flux([[maybe_unused]] const Local& at, const Gradient& gradient, Real viscosity,
                                    const Direction& area) const {
    State slope = area[0] * state_of(gradient[0]);
    YOKE_UNROLL for (int axis = 1; axis < Dim; ++axis) slope += area[axis] * state_of(gradient[axis]);
    if constexpr (has_smoothed_slope<System>) slope = system.smoothed_slope(at.own, slope);
    return -viscosity * slope;
  }

  /// What a face lets through of the artificial flux.
  YOKE_INLINE State passing(Role role, [[maybe_unused]] const Local& at, const State& flux,
                            [[maybe_unused]] const Direction& area) const {
    if (role <= Role::Right) return flux;
    if (role == Role::BoundaryInnerDiffusion) return {};
    if constexpr (has_boundary_smoothing<System>) {
      return system.boundary_smoothing(role, at.own, flux, area);
    } else {
      return role == Role::BoundaryDiffusion ? flux : State{};
    }
  }
};

}  // namespace yoke::fr
