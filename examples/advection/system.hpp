#pragma once

#include <yoke/fr/system.hpp>
#include <yoke/option.hpp>
#include <yoke/value.hpp>

using namespace yoke;
using namespace yoke::fr;

/// dc/dt + div(c velocity - kappa grad c) = 0, where the deck gives the velocity.
template <class Real, int Dim>
struct ScalarTransport {
  static constexpr int variables = 1;
  static constexpr int fixed_values = Dim;
  using State = Vector<Real, variables>;
  using Direction = Vector<Real, Dim>;
  using Local = StateAndFixed<Real, variables, fixed_values>;

  static Variables conserved_variables() { return {Variable::scalar("concentration", "c")}; }
  static Variables fixed_fields() { return {Variable::vector("velocity", {"u", "v", "w"})}; }

  Real kappa;

  static std::vector<Option> options() {
    return {Option::number("kappa", "The diffusivity.").at_least(0).defaults_to("0")};
  }
  static ScalarTransport from_deck(const Value& options) { return {static_cast<Real>(options["kappa"].number())}; }

  YOKE_INLINE State flux(const Local& at, const Direction& area) const { return dot(at.fixed, area) * at.state; }
  YOKE_INLINE Real wave_speed(const Local& at, const Direction& normal) const {
    return std::abs(dot(at.fixed, normal));
  }
  YOKE_INLINE bool is_admissible(const State& /*state*/) const { return true; }

  YOKE_INLINE State diffusive_flux(const Local& /*at*/, const Vector<State, Dim>& gradient,
                                   const Direction& area) const {
    State through{};
    for (int axis = 0; axis < Dim; ++axis) through += -kappa * area[axis] * gradient[axis];
    return through;
  }
  YOKE_INLINE Real diffusivity(const Local& /*at*/) const { return kappa; }
};
