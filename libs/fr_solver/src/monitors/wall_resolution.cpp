#include "monitors/wall_resolution.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yoke::fr {
namespace {

/// Of the mean over a wall. docs/rans.md shows how the error in a channel depends on it.
constexpr double max_y_plus = 1;

}  // namespace

WallResolution::WallResolution(const MonitorInput& input) : ranks_(input.ranks) {
  const Variables& fixed = input.system.fixed;
  const SchemeSettings& settings = input.scheme.settings;
  if (!settings.system.fluid || !settings.system.has_loads ||
      std::none_of(fixed.begin(), fixed.end(), [](const Variable& one) { return one.is_wall_distance; }))
    return;
  const std::vector<Value> entries = input.solver["boundaries"].items();
  for (int boundary = 0; boundary < static_cast<int>(entries.size()); ++boundary) {
    const Boundary& one = settings.boundaries[boundary];
    if (one.wall_velocity >= 0 && !one.has_added_flux) walls_.emplace_back(input, boundary, entries[boundary].key());
  }
}

std::size_t WallResolution::device_bytes() const {
  std::size_t bytes = 0;
  for (const Wall& wall : walls_) bytes += wall.values.device_bytes();
  return bytes;
}

void WallResolution::set_up(Field& field) {
  for (Wall& wall : walls_) wall.values.set_up(field);
}

void WallResolution::report(double time, Context& context) const {
  for (const Wall& wall : walls_) {
    const std::vector<std::vector<double>> rows = wall.values.measure(time);
    const int column = wall.values.column_of("y_plus");
    double area = 0, integral = 0, highest = 0;
    for (std::size_t sample = 0; sample < rows.size(); ++sample) {
      const double own_area = length(wall.values.samples().areas[sample]);
      area += own_area;
      integral += own_area * rows[sample][column];
      highest = std::max(highest, rows[sample][column]);
    }
    const double mean = ranks_.sum(integral) / ranks_.sum(area);
    highest = ranks_.max(highest);
    context.result(wall.name + ".mean-y-plus", mean);
    context.log(fmt::format("On {}, y+ of the first solution points is {:.2g} in the mean, and at most {:.2g}.",
                            wall.name, mean, highest));
    if (!(mean > max_y_plus)) continue;
    context.warn(fmt::format(
        "The mesh is too coarse at {} for the turbulence model, so its friction and heat flux are not reliable: y+ is "
        "{:.3g} in the mean, and should be below {:g}. Make the first cells {:.0f} times thinner, or more.",
        wall.name, mean, max_y_plus, std::ceil(2 * mean / max_y_plus)));
  }
}

}  // namespace yoke::fr
