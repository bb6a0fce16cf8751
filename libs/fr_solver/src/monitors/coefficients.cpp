#include "monitors/coefficients.hpp"

#include <fmt/format.h>

namespace yoke::fr {

Option Coefficients::options() {
  const auto value = [](const char* name, const char* help) { return Option::expression(name, help).defaults_to("1"); };
  return Option::group(
             "reference", "Gives the results BOUNDARY.cl, .cd and .cm too.",
             {value("density", "The free stream's density."), value("speed", "The free stream's speed."),
              value("length", "The chord, for the moment."),
              Option::expression("area", "The reference area, which in 2D is a length. By default it equals `length`.")
                  .optional(),
              point_option("wind", "The direction of the free stream, and so of drag; along x unless given.")
                  .optional(),
              point_option(
                  "up",
                  "Lift is normal to `wind`, on this vector's side. By default it is `wind` turned 90 degrees about z.")
                  .optional()})
      .optional();
}

std::optional<Coefficients> Coefficients::read(const MonitorInput& input) {
  if (!input.options.has("reference")) return std::nullopt;
  return Coefficients(input);
}

Coefficients::Coefficients(const MonitorInput& input) : dim_(input.scheme.settings.dim) {
  const Value reference = input.options["reference"];
  const auto positive = [&](const char* key) {
    const double value = input.scope.constant(reference[key]);
    if (!(value > 0)) reference[key].fail(fmt::format("this is {}", value), "It must be positive.");
    return value;
  };
  if (dim_ == 3 && !reference.has("area")) reference.fail("in 3D the length gives no area", "Give `area` too.");
  const double force =
      positive("density") * std::pow(positive("speed"), 2) / 2 * positive(reference.has("area") ? "area" : "length");
  Point wind = reference.has("wind") ? input.point(reference["wind"]) : Point{{1, 0, 0}};
  if (length(wind) == 0) reference["wind"].fail("this has no direction", "Give the free stream's velocity.");
  wind = 1 / length(wind) * wind;
  const Point up = reference.has("up") ? input.point(reference["up"]) : cross({{0, 0, 1}}, wind);
  Point lift = up - inner(up, wind) * wind;
  if (length(lift) <= 1e-9 * length(up))
    reference.fail("no direction of lift follows from this wind", "Give an `up` that is across it.");
  lift = 1 / length(lift) * lift;
  lift_ = 1 / force * lift;
  drag_ = 1 / force * wind;
  // A positive moment raises the nose.
  pitch_ = 1 / (force * positive("length")) * cross(lift, wind);
}

std::vector<double> Coefficients::of(const double* loads) const {
  const Point force = {{loads[0], loads[1], dim_ == 3 ? loads[2] : 0}};
  const Point moment = dim_ == 3 ? Point{{loads[3], loads[4], loads[5]}} : Point{{0, 0, loads[2]}};
  return {inner(force, lift_), inner(force, drag_), inner(moment, pitch_)};
}

}  // namespace yoke::fr
