#include "monitors/mass_flow_check.hpp"

#include <fmt/format.h>

namespace yoke::fr {

MassFlowCheck::Opening::Opening(const MonitorInput& input, int boundary, const Value& entry)
    : name(entry.key()), values(input, boundary, {entry.with_entry("flux", "flux_mass"), entry["mass-flow"]}) {}

MassFlowCheck::MassFlowCheck(const MonitorInput& input) : ranks_(input.ranks) {
  const std::vector<Value> entries = input.solver["boundaries"].items();
  // A deck may have taken the flux's name for something else.
  if (!input.scheme.settings.system.fluid || input.solver["define"].has("flux_mass")) return;
  for (int boundary = 0; boundary < static_cast<int>(entries.size()); ++boundary) {
    if (input.scheme.settings.boundaries[boundary].has_integrals && entries[boundary].has("mass-flow"))
      openings_.emplace_back(input, boundary, entries[boundary]);
  }
}

std::size_t MassFlowCheck::device_bytes() const {
  std::size_t bytes = 0;
  for (const Opening& opening : openings_) bytes += opening.values.device_bytes();
  return bytes;
}

void MassFlowCheck::set_up(Field& field) {
  for (Opening& opening : openings_) opening.values.set_up(field);
}

std::string MassFlowCheck::unmet(double time) const {
  constexpr double tolerance = 1e-3;
  for (const Opening& opening : openings_) {
    const std::vector<std::vector<double>> rows = opening.values.measure(time);
    std::vector<double> sums(3);
    for (std::size_t sample = 0; sample < rows.size(); ++sample) {
      const double area = length(opening.values.samples().areas[sample]);
      sums[0] += area;
      sums[1] += area * rows[sample].end()[-2];
      sums[2] += area * rows[sample].back();
    }
    ranks_.sum(sums);
    const double passed = std::abs(sums[1]), given = sums[2] / sums[0];
    if (std::abs(passed - given) > tolerance * given)
      return fmt::format("{} passes a mass flow of {:.5g}, and not the given {:.5g}", opening.name, passed, given);
  }
  return "";
}

}  // namespace yoke::fr
