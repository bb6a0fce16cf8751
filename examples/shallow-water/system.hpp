#pragma once

#include <yoke/fr/system.hpp>
#include <yoke/fr_solver/deck/boundary_type.hpp>

using namespace yoke;
using namespace yoke::fr;

/// dh/dt + div(h u) = 0 and d(h u)/dt + div(h u u + g h^2 / 2) = f h (v, -u).
template <class Real, int Dim>
struct ShallowWater {
  static_assert(Dim == 2);
  static constexpr int variables = 3;
  using State = Vector<Real, variables>;
  using Direction = Vector<Real, Dim>;

  static Variables conserved_variables() {
    return {Variable::scalar("depth", "h"), Variable::vector("discharge", {"hu", "hv", "hw"})};
  }
  static Variables primitive_variables() {
    return {Variable::scalar("depth", "h").positive(), Variable::vector("velocity", {"u", "v", "w"})};
  }

  Real g;
  Real f;

  static std::vector<Option> options() {
    return {Option::number("g", "Gravity.").above(0).defaults_to("9.81"),
            Option::number("f", "The Coriolis parameter.").defaults_to("0")};
  }
  static ShallowWater from_deck(const Value& options) {
    return {static_cast<Real>(options["g"].number()), static_cast<Real>(options["f"].number())};
  }

  struct Local {
    State state;
    Direction velocity;
  };
  YOKE_INLINE Local local(const State& state) const { return {state, segment<1, 2>(state) / state[0]}; }
  YOKE_INLINE State to_primitive(const Local& at) const { return concatenate(at.state[0], at.velocity); }
  YOKE_INLINE State to_conserved(const State& primitive) const {
    return concatenate(primitive[0], primitive[0] * segment<1, 2>(primitive));
  }
  YOKE_INLINE bool is_admissible(const State& state) const { return state[0] > 0; }

  YOKE_INLINE State flux(const Local& at, const Direction& area) const {
    const Real depth = at.state[0];
    return dot(at.velocity, area) * at.state + concatenate(Real(0), g * depth * depth / 2 * area);
  }
  YOKE_INLINE Real wave_speed(const Local& at, const Direction& normal) const {
    return abs(dot(at.velocity, normal)) + sqrt(g * at.state[0]);
  }
  YOKE_INLINE Real max_wave_speed(const Local& at) const { return norm(at.velocity) + sqrt(g * at.state[0]); }
  YOKE_INLINE State source(const Local& at) const { return {{0, f * at.state[2], -f * at.state[1]}}; }

  static std::vector<BoundaryType> boundary_types() { return {{"wall", "The water slips along it."}}; }
  YOKE_INLINE GhostState<State> boundary(int /*type*/, const Local& inside, const double* /*values*/,
                                         const Direction& normal) const {
    const State across = concatenate(Real(0), dot(segment<1, 2>(inside.state), normal) * normal);
    return {inside.state - Real(2) * across, inside.state - across, true};
  }
};
