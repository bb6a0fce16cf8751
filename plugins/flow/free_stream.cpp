#include "free_stream.hpp"

#include <fmt/format.h>

#include <cmath>
#include <yoke/value.hpp>

namespace yoke::flow {
namespace {

using Supplies = std::vector<Option::Supplied>;

/// mu = viscosity (T / T0)^1.5 (T0 + S) / (T + S)
struct SutherlandsLaw {
  double viscosity;
  double reference_temperature;
  double constant;

  double at(double temperature) const {
    return viscosity * std::pow(temperature / reference_temperature, 1.5) * (reference_temperature + constant) /
           (temperature + constant);
  }
};

// Dry air, in SI units.
constexpr double air_gas_constant = 287.058;
constexpr SutherlandsLaw air = {1.716e-5, 273.15, 110.4};
constexpr double standard_pressure = 101325;

std::string text_of(double number) { return fmt::format("{}", number); }

/// The deck's `gas`, with air's values for those that it leaves out.
struct FreeStreamGas {
  explicit FreeStreamGas(const Value& gas)
      : gamma(gas["gamma"].number()), cp(gas.has("cp") ? gas["cp"].number() : air_gas_constant * gamma / (gamma - 1)) {
    if (gas.has("sutherland")) {
      const double reference = gas["sutherland"]["reference-temperature"].number();
      law = {air.at(reference), reference, gas["sutherland"]["temperature"].number()};
    }
    if (!gas.has("viscosity")) return;
    law.viscosity = gas["viscosity"].number();
    has_constant_viscosity = !gas.has("sutherland");
  }

  double gas_constant() const { return cp * (gamma - 1) / gamma; }
  double viscosity(double temperature) const { return has_constant_viscosity ? law.viscosity : law.at(temperature); }

  void supply(Supplies& supplies) const {
    supplies.push_back({{"gas", "cp"}, text_of(cp)});
    if (has_constant_viscosity) return;
    supplies.push_back({{"gas", "viscosity"}, text_of(law.viscosity)});
    supplies.push_back({{"gas", "sutherland", "reference-temperature"}, text_of(law.reference_temperature)});
    supplies.push_back({{"gas", "sutherland", "temperature"}, text_of(law.constant)});
  }

  double gamma;
  double cp;
  SutherlandsLaw law = air;
  bool has_constant_viscosity = false;
};

double pressure_of(const Value& stream, const FreeStreamGas& gas, double speed) {
  if (!stream.has("reynolds")) return stream.has("pressure") ? stream["pressure"].number() : standard_pressure;
  if (stream.has("pressure")) {
    stream["pressure"].fail("`reynolds` sets the pressure already",
                            "Give only one of the two. For both, keep `pressure`, and choose gas.viscosity to suit.");
  }
  const double temperature = stream["temperature"].number();
  const double viscosity = gas.viscosity(temperature);
  if (viscosity == 0)
    stream["reynolds"].fail("the gas's viscosity is 0", "Remove gas.viscosity, or give `pressure` in place of this.");
  return stream["reynolds"].number() * viscosity / speed * gas.gas_constant() * temperature;
}

/// All else is supplied in terms of these names. So a restart treats an edit of the free stream as one of `define`:
/// it changes the physics, unless only the initial state uses it.
void supply_names(const Value& block, const FreeStreamGas& gas, Supplies& supplies) {
  const Value stream = block["free-stream"];
  const double temperature = stream["temperature"].number();
  const double speed = stream["mach"].number() * std::sqrt(gas.gamma * gas.gas_constant() * temperature);
  const double pressure = pressure_of(stream, gas, speed);
  const double density = pressure / (gas.gas_constant() * temperature);
  const double angle = stream["degrees"].number() * M_PI / 180;
  for (const auto& [name, value] : {std::pair{"rho_inf", density},
                                    {"u_inf", speed * std::cos(angle)},
                                    {"v_inf", speed * std::sin(angle)},
                                    {"p_inf", pressure},
                                    {"T_inf", temperature},
                                    {"speed_inf", speed},
                                    {"q_inf", density * speed * speed / 2}}) {
    if (block.has("define") && block["define"].has(name))
      block["define"][name].fail("free-stream defines this name", "Remove it, or choose another name.");
    if (!std::isfinite(value)) stream.fail(fmt::format("this makes {} {}", name, value), "Give values in SI units.");
    supplies.push_back({{"define", name}, text_of(value)});
  }
}

void supply_state(const std::vector<std::string>& path, Supplies& supplies) {
  for (const std::string key : {"rho", "u", "v", "p"}) {
    supplies.push_back({path, key + "_inf"});
    supplies.back().path.push_back(key);
  }
}

void supply_reference(const Value& monitor, bool is_axisymmetric, Supplies& supplies) {
  const auto add = [&](const char* key, const char* yaml) {
    supplies.push_back({{"forces", monitor.key(), "reference", key}, yaml});
  };
  add("density", "rho_inf");
  add("speed", "speed_inf");
  add("pressure", "p_inf");
  add("wind", "[u_inf, v_inf, 0]");
  // A length that the deck gives is the area too in 2D, and needs an area beside it in 3D. No area is usual for a
  // body of revolution.
  if (!is_axisymmetric && (!monitor.has("reference") || !monitor["reference"].has("length"))) add("area", "1");
}

std::vector<Value> entries_of(const Value& block, const char* key) {
  return block.has(key) ? block[key].items() : std::vector<Value>();
}

bool is_far_field(const Value& boundary) {
  if (!boundary.has("type") || !boundary["type"].is_text()) return false;
  return boundary["type"].text() == "far-field" || boundary["type"].text() == "invariant-far-field";
}

Supplies supply(const Value& block) {
  Supplies supplies;
  const FreeStreamGas gas(block["gas"]);
  gas.supply(supplies);
  supply_names(block, gas, supplies);
  if (!block.has("initial") || !block["initial"].has("from") || !block["initial"]["from"].is_text())
    supply_state({"initial"}, supplies);
  for (const Value& boundary : entries_of(block, "boundaries")) {
    if (is_far_field(boundary)) supply_state({"boundaries", boundary.key()}, supplies);
  }
  for (const Value& monitor : entries_of(block, "forces"))
    supply_reference(monitor, block.has("axisymmetric") && block["axisymmetric"].boolean(), supplies);
  return supplies;
}

}  // namespace

Option free_stream_option() {
  return Option::group(
             "free-stream",
             "Air in SI units, with Sutherland's law. Wherever the deck gives none, it supplies the keys of `gas`, of "
             "`initial`, of a far field and of the `reference` of `forces`. It defines rho_inf, u_inf, v_inf, p_inf, "
             "T_inf, speed_inf and q_inf.",
             {Option::number("mach", "The Mach number.").above(0),
              Option::number("temperature", "The static temperature, in kelvin.").above(0),
              Option::number("degrees", "The angle of attack, which turns the wind from x towards y.").defaults_to("0"),
              Option::number("reynolds", "The Reynolds number for one unit of the mesh's length. It sets the pressure.")
                  .above(0)
                  .optional(),
              Option::number("pressure",
                             "The static pressure in pascals, in place of `reynolds`. With neither, 101325.")
                  .above(0)
                  .optional()})
      .optional()
      .supplies({"initial", "boundaries"}, supply);
}

}  // namespace yoke::flow
