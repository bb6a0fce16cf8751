#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <yoke/element/point.hpp>

#include "convert/conversion.hpp"

namespace yoke::flow::pyfr {
namespace {

using element::Point;

/// From a tuple or a list, such as (0, 0, 1).
Point read_triple(Section& section, const std::string& key) {
  std::string text = section.text(key);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return std::string_view("()[],").find(c) != std::string_view::npos; },
      ' ');
  std::istringstream words(text);
  Point triple{};
  std::string rest;
  if (section.has(key) && (!(words >> triple[0] >> triple[1] >> triple[2]) || words >> rest))
    section.refuse(key, "this must be three numbers, such as (0, 0, 1)");
  return triple;
}

/// By Rodrigues' formula.
Point rotated(const Point& vector, const Point& axis, double angle) {
  return std::cos(angle) * vector + std::sin(angle) * cross(axis, vector) +
         (1 - std::cos(angle)) * inner(axis, vector) * axis;
}

YAML::Node list_of(const Point& point) {
  YAML::Node list;
  for (const double component : point) list.push_back(fmt::format("{:.12g}", component + 0.0));
  return list;
}

/// The variance of Gaussian eddies whose centres are spread evenly over a width, over that deep inside it.
std::string window(const Point& centre, const Point& direction, double width, double eddy_size) {
  std::string offset = fmt::format("{:.12g}", -inner(centre, direction) + 0.0);
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > 1e-12) offset += fmt::format(" + {:.12g}*{}", direction[axis], "xyz"[axis]);
  }
  return fmt::format("(1 + erf(({:.12g} - abs({}))/{:.12g}))/2", width / 2, offset, eddy_size);
}

}  // namespace

void convert_turbulence(Conversion& conversion, YAML::Node& flow) {
  if (conversion.ini.find("solver-plugin-turbulence") == nullptr) return;
  Section& section = conversion.open("solver-plugin-turbulence");
  if (conversion.mesh.dim != 3) section.refuse_whole("PyFR's inflow turbulence is for 3D meshes");
  section.pass_over({"avg-rho", "avg-mach"});
  const double speed = section.number("avg-u", positive);
  const double rms = section.number("turbulence-intensity", not_negative) / 100 * speed;
  const double radius = section.number("turbulence-length-scale", positive);
  const double sigma = section.number("sigma", positive);
  const Point centre = read_triple(section, "centre");
  const Point axis = read_triple(section, "rot-axis");
  const double angle = section.number("rot-angle", any_number) * M_PI / 180;
  if (angle != 0 && std::abs(length(axis) - 1) > 1e-3) section.refuse("rot-axis", "this must have the length 1");

  YAML::Node block;
  block["plane"] = list_of(centre);
  block["velocity"] = list_of(speed * rotated({{1, 0, 0}}, axis, angle));
  // The integral scale of a Gaussian of width sigma that is cut off at the radius.
  put_number(block, "length-scale",
             radius * sigma * std::sqrt(M_PI) * std::pow(std::erf(M_SQRT1_2 / sigma), 2) / std::erf(1 / sigma));
  const std::string variance =
      fmt::format("{:.12g} * {} * {}", rms * rms,
                  window(centre, rotated({{0, 1, 0}}, axis, angle), section.number("y-dim", positive), sigma * radius),
                  window(centre, rotated({{0, 0, 1}}, axis, angle), section.number("z-dim", positive), sigma * radius));
  for (const char* key : {"uu", "vv", "ww"}) block["stresses"][key] = variance;
  put_block(flow, "inflow-turbulence", block);
  section.note(
      "has PyFR's intensity, integral scale and window, with Yoke's own eddies, which leave the density alone.");
}

}  // namespace yoke::flow::pyfr
