#include <cmath>

#include "convert/conversion.hpp"

namespace yoke::flow::pyfr {
namespace {

void check_exponent(Section& section, const std::string& key, double in_pyfr, double in_yoke) {
  const double exponent = section.number(key, any_number, in_pyfr);
  if (exponent != in_pyfr && exponent != in_yoke) section.refuse(key, "Yoke's PI exponents are fixed at 0.7 and 0.4");
  if (exponent != in_yoke)
    section.note("Yoke's PI exponents are 0.7 and 0.4, so its steps differ within the tolerances.");
}

YAML::Node convert_control(Section& section, double end) {
  YAML::Node control;
  put_number(control, "atol", section.number("atol", positive));
  put_number(control, "rtol", section.number("rtol", not_negative));
  if (section.choice("errest-norm", {"l2", "uniform"}, "l2") == "uniform") put_text(control, "norm", "max");
  const double longest = section.number("dt-max", positive, 100);
  if (section.has("dt-max") || longest < end) put_number(control, "max-dt", longest);
  const Range fraction{"a number between 0 and 1", positive.least, std::nextafter(1.0, 0.0)};
  put_number(control, "safety", section.number("safety-fact", {"a number above 0, up to 1", positive.least, 1}, 0.8),
             0.8);
  put_number(control, "least-factor", section.number("min-fact", fraction, 0.3), 0.3);
  put_number(control, "greatest-factor", section.number("max-fact", {"a number of at least 1", 1}, 2.5), 2.5);
  check_exponent(section, "pi-alpha", 0.58, 0.7);
  check_exponent(section, "pi-beta", 0.42, 0.4);
  return control;
}

}  // namespace

void convert_time(Conversion& conversion, YAML::Node& flow) {
  Section& section = conversion.open("solver-time-integrator");
  section.is_essential = true;
  section.choice("formulation", {"std"}, "std");
  if (section.number("tstart", any_number, 0) != 0) section.refuse("tstart", "Yoke's runs start at t = 0");
  const std::string scheme = section.choice("scheme", {"rk4", "tvd-rk3", "rk34", "rk45"});
  const double end = section.number("tend", not_negative);
  YAML::Node time;
  put_text(time, "scheme", scheme, "rk4");
  put_number(time, "dt", section.number("dt", positive));
  if (section.choice("controller", {"none", "pi"}) == "pi") {
    if (scheme == "rk4" || scheme == "tvd-rk3") section.refuse("controller", "this needs the scheme rk34 or rk45");
    if (conversion.open("solver").text("shock-capturing", "none") == "entropy-filter") {
      section.refuse("controller", "Yoke cannot control the step under the entropy filter");
    }
    put_block(time, "control", convert_control(section, end));
  }
  put_number(time, "end", end);
  put_block(flow, "time", time);

  // With no controller, PyFR does not read these either.
  section.pass_over(
      {"atol", "rtol", "errest-norm", "dt-max", "safety-fact", "min-fact", "max-fact", "pi-alpha", "pi-beta"});
  section.pass_over({"dt-min"});
  if (section.has("dt-min")) section.note("dt-min is left out: Yoke decides when a step is too short.");
}

}  // namespace yoke::flow::pyfr
