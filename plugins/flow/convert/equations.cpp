#include <cmath>
#include <utility>

#include "convert/conversion.hpp"

namespace yoke::flow::pyfr {
namespace {

YAML::Node convert_sutherland(Conversion& conversion, Section& constants) {
  const double cp = specific_heat(conversion);
  const double reference = constants.number("cpTref", positive) / cp;
  const double constant = constants.number("cpTs", not_negative) / cp;
  if (!std::isnormal(reference) || !std::isfinite(constant))
    constants.refuse("cp", "cpTref/cp or cpTs/cp is out of range");
  YAML::Node law;
  put_number(law, "reference-temperature", reference);
  put_number(law, "temperature", constant);
  return law;
}

}  // namespace

double specific_heat(Conversion& conversion) {
  if (const YAML::Node cp = std::as_const(conversion.gas)["cp"]) return *parse_number(cp.Scalar());
  conversion.findings.note("The case names no cp, so cp is 1 and a temperature stands for cp T.");
  put_number(conversion.gas, "cp", 1);
  return 1;
}

void convert_equations(Conversion& conversion, YAML::Node& flow) {
  Section& solver = conversion.open("solver");
  solver.is_essential = true;
  const std::string system = solver.choice("system", {"euler", "navier-stokes"});
  conversion.is_viscous = system == "navier-stokes";
  conversion.has_other_equations = system.empty() && solver.has("system");
  put_text(flow, "equations", system);

  Section& constants = conversion.open("constants");
  constants.is_essential = true;
  YAML::Node& gas = conversion.gas;
  std::map<std::string, std::string> in_gas = {{"gamma", "gamma"}};
  put_number(gas, "gamma", constants.number("gamma", {"a number above 1", std::nextafter(1.0, 2.0)}), 1.4);
  if (conversion.is_viscous) {
    put_number(gas, "viscosity", constants.number("mu", not_negative));
    put_number(gas, "prandtl", constants.number("Pr", positive), 0.72);
    in_gas.insert({{"mu", "viscosity"}, {"Pr", "prandtl"}});
  }
  if (const auto cp = parse_number(constants.text("cp", "")); cp > 0.0) {
    put_number(gas, "cp", *cp);
    in_gas["cp"] = "cp";
  }
  if (solver.choice("viscosity-correction", {"none", "sutherland"}, "none") == "sutherland" && conversion.is_viscous) {
    put_block(gas, "sutherland", convert_sutherland(conversion, constants));
  }
  conversion.names.read_constants(constants, in_gas);
}

}  // namespace yoke::flow::pyfr
