#include "time/blow_up.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yoke::flow {

void BlowUpClues::add(const std::array<double, 5>& state, const Case& flow) {
  double twice_kinetic = 0;
  for (int axis = 1; axis <= flow.dim; ++axis) twice_kinetic += state[axis] * state[axis] / state[0];
  const double pressure = (flow.physics.gamma - 1) * (state[flow.dim + 1] - twice_kinetic / 2);
  max_mach_ = std::max(max_mach_, std::sqrt(twice_kinetic / (flow.physics.gamma * pressure)));
  min_pressure_ = std::min(min_pressure_, pressure);
  max_pressure_ = std::max(max_pressure_, pressure);
}

void BlowUpClues::settle(double cfl_limit, const Communicator& ranks) {
  max_mach_ = ranks.max(max_mach_);
  min_pressure_ = ranks.min(min_pressure_);
  max_pressure_ = ranks.max(max_pressure_);
  cfl_limit_ = cfl_limit;
}

std::string BlowUpClues::advice(const Case& flow) const {
  std::string text = flow.source ? "Check that flow.source does not drain the mass or the energy there. " : "";
  if (flow.dt && !flow.control && *flow.dt > cfl_limit_)
    return text +
           fmt::format("Reduce flow.time.dt, or set it to auto: the CFL estimate at the start was {:.3g}.", cfl_limit_);
  if (!flow.dt && !flow.control && flow.cfl > 1)
    return text + "Reduce flow.time.cfl: above 1 the step may be unstable.";

  // Flow round a body turns supersonic from about this Mach number on.
  constexpr double transonic = 0.6;
  constexpr double shock_tube_ratio = 1.5;
  const bool may_have_shocks =
      max_mach_ > transonic || max_pressure_ > shock_tube_ratio * min_pressure_ ||
      std::any_of(flow.boundaries.begin(), flow.boundaries.end(),
                  [](const Boundary& boundary) { return boundary.type == BoundaryType::SupersonicInlet; });
  if (may_have_shocks && !flow.filter) {
    text += "This flow may have shocks, which need  shock-capturing: entropy-filter. ";
  } else if (!flow.filter && !flow.anti_aliasing.flux) {
    text += "A smooth flow on too coarse a mesh needs  anti-alias: [flux], a finer mesh or a lower order. ";
  }
  return text +
         "If it still fails, reduce flow.time.dt (or cfl, if that is auto), refine the mesh there, and check the "
         "boundary conditions.";
}

}  // namespace yoke::flow
