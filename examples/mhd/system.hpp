#pragma once

#include <yoke/fr/system.hpp>
#include <yoke/option.hpp>
#include <yoke/value.hpp>

using namespace yoke;
using namespace yoke::fr;

/// Ideal magnetohydrodynamics, with the magnetic pressure B^2 / 2. The potential psi carries errors in div B away and
/// damps them (Dedner et al., J. Comput. Phys. 175, 2002). Vectors have three components in 2D too.
template <class Real, int Dim>
struct Mhd {
  static constexpr int variables = 9;
  using State = Vector<Real, variables>;
  using Direction = Vector<Real, Dim>;
  using Triple = Vector<Real, 3>;

  static Variables conserved_variables() {
    return {Variable::scalar("density", "mass"),
            Variable::vector3("momentum", {"momentum-x", "momentum-y", "momentum-z"}),
            Variable::scalar("total energy per volume", "energy"),
            Variable::vector3("magnetic field", {"bx", "by", "bz"}), Variable::scalar("cleaning potential", "psi")};
  }
  static Variables primitive_variables() {
    return {Variable::scalar("density", "rho").positive(), Variable::vector3("velocity", {"u", "v", "w"}),
            Variable::scalar("pressure", "p").positive(), Variable::vector3("magnetic field", {"bx", "by", "bz"}),
            Variable::scalar("cleaning potential", "psi").zero_by_default()};
  }

  Real gamma;
  Real cleaning_speed;
  Real cleaning_rate;

  static std::vector<Option> options() {
    return {
        Option::number("gamma", "The ratio of specific heats.").above(1).defaults_to("1.6666666666666667"),
        Option::number("cleaning-speed", "At which errors in div B travel. Take about the fastest wave's.").at_least(0),
        Option::number("cleaning-rate", "At which psi decays.").at_least(0).defaults_to("0")};
  }
  static Mhd from_deck(const Value& options) {
    const auto number = [&](const char* key) { return static_cast<Real>(options[key].number()); };
    return {number("gamma"), number("cleaning-speed"), number("cleaning-rate")};
  }

  struct Local {
    Real density;
    Triple velocity;
    Real energy;
    Triple field;
    Real psi;
    Real pressure;
  };
  YOKE_INLINE Local local(const State& state) const {
    const Triple velocity = segment<1, 3>(state) / state[0];
    const Triple field = segment<5, 3>(state);
    const Real internal = state[4] - (state[0] * dot(velocity, velocity) + dot(field, field)) / 2;
    return {state[0], velocity, state[4], field, state[8], (gamma - 1) * internal};
  }
  YOKE_INLINE bool is_admissible(const State& state) const { return state[0] > 0 && local(state).pressure > 0; }

  YOKE_INLINE State to_primitive(const Local& at) const {
    return pack(at.density, at.velocity, at.pressure, at.field, at.psi);
  }
  YOKE_INLINE State to_conserved(const State& primitive) const {
    const Real density = primitive[0];
    const Triple velocity = segment<1, 3>(primitive);
    const Triple field = segment<5, 3>(primitive);
    const Real energy = primitive[4] / (gamma - 1) + (density * dot(velocity, velocity) + dot(field, field)) / 2;
    return pack(density, density * velocity, energy, field, primitive[8]);
  }

  YOKE_INLINE State flux(const Local& at, const Direction& directed_area) const {
    const Triple area = in_3d(directed_area);
    const Real flow = dot(at.velocity, area);
    const Real threading = dot(at.field, area);
    const Real total_pressure = at.pressure + dot(at.field, at.field) / 2;
    return pack(at.density * flow, at.density * flow * at.velocity + total_pressure * area - threading * at.field,
                (at.energy + total_pressure) * flow - threading * dot(at.velocity, at.field),
                flow * at.field - threading * at.velocity + at.psi * area, cleaning_speed * cleaning_speed * threading);
  }

  /// Products of means, which brings `volume-flux` and `shock-capturing: subcell`.
  static std::vector<std::string> two_point_fluxes() { return {"products-of-means"}; }
  YOKE_INLINE State two_point_flux(int /*which*/, const Local& left, const Local& right,
                                   const Direction& directed_area) const {
    const auto mean = [](const auto& a, const auto& b) { return Real(0.5) * (a + b); };
    const Triple area = in_3d(directed_area);
    const Triple velocity = mean(left.velocity, right.velocity);
    const Triple field = mean(left.field, right.field);
    const Real flow = dot(velocity, area);
    const Real threading = dot(field, area);
    const Real mass = mean(left.density, right.density) * flow;
    const Real total_pressure =
        mean(left.pressure, right.pressure) + mean(dot(left.field, left.field), dot(right.field, right.field)) / 2;
    return pack(mass, mass * velocity + total_pressure * area - threading * field,
                (mean(left.energy, right.energy) + total_pressure) * flow - threading * dot(velocity, field),
                flow * field - threading * velocity + mean(left.psi, right.psi) * area,
                cleaning_speed * cleaning_speed * threading);
  }

  /// The fast magnetosonic wave, or the cleaning wave.
  YOKE_INLINE Real wave_speed(const Local& at, const Direction& unit_normal) const {
    const Triple normal = in_3d(unit_normal);
    const Real sum = (gamma * at.pressure + dot(at.field, at.field)) / at.density;
    const Real along = dot(at.field, normal) / at.density;
    const Real root = std::sqrt(maximum<Real>(0, sum * sum - 4 * gamma * at.pressure * along * along));
    return maximum(cleaning_speed, std::abs(dot(at.velocity, normal)) + std::sqrt((sum + root) / 2));
  }
  YOKE_INLINE Real max_wave_speed(const Local& at) const {
    return maximum(cleaning_speed,
                   norm(at.velocity) + std::sqrt((gamma * at.pressure + dot(at.field, at.field)) / at.density));
  }

  YOKE_INLINE State source(const Local& at) const { return pack(0, {}, 0, {}, -cleaning_rate * at.psi); }

  YOKE_INLINE static State pack(Real mass, const Triple& momentum, Real energy, const Triple& field, Real psi) {
    return concatenate(concatenate(concatenate(mass, momentum), concatenate(energy, field)), psi);
  }
  YOKE_INLINE static Triple in_3d(const Direction& direction) { return segment<0, 3>(concatenate(direction, Real(0))); }
};
