#include "definition.hpp"

#include <algorithm>
#include <yoke/flow/physics/rans.hpp>

#include "free_stream.hpp"

namespace yoke::flow {
namespace {

std::vector<Option> options_with(const std::vector<RiemannKind>& riemann_solvers) {
  std::vector<std::string> names(riemann_solvers.size());
  std::transform(riemann_solvers.begin(), riemann_solvers.end(), names.begin(),
                 [](const RiemannKind& kind) { return kind.name; });
  return joined({Option::choice("equations", "The equations to solve. `rans` has the Spalart-Allmaras model.",
                                {"euler", "navier-stokes", "rans"})},
                gas_options(names, "all-speed"));
}

bool may_have_shocks(const Value& options, int dim, const std::vector<double>& primitives, const Communicator& ranks) {
  // Flow round a body turns supersonic from about this Mach number on.
  constexpr double transonic = 0.6;
  constexpr double shock_tube_ratio = 1.5;
  const double gamma = options["gas"]["gamma"].number();
  double max_mach = 0;
  double min_pressure = HUGE_VAL;
  double max_pressure = 0;
  for (std::size_t at = 0; at < primitives.size(); at += dim + (is_rans(options) ? 3 : 2)) {
    const double* state = &primitives[at];
    const double pressure = state[dim + 1];
    max_mach = std::max(
        max_mach, std::hypot(state[1], state[2], dim == 3 ? state[3] : 0) / std::sqrt(gamma * pressure / state[0]));
    min_pressure = std::min(min_pressure, pressure);
    max_pressure = std::max(max_pressure, pressure);
  }
  max_mach = ranks.max(max_mach);
  min_pressure = ranks.min(min_pressure);
  max_pressure = ranks.max(max_pressure);
  const std::vector<Value> boundaries = options["boundaries"].items();
  return max_mach > transonic || max_pressure > shock_tube_ratio * min_pressure ||
         std::any_of(boundaries.begin(), boundaries.end(),
                     [](const Value& boundary) { return boundary["type"].text() == "supersonic-inlet"; });
}

}  // namespace

Extensions Extensions::with(const std::any& part) const {
  Extensions more = *this;
  if (const auto* solver = std::any_cast<RiemannKind>(&part)) {
    const std::vector<std::string> known = options_with(riemann_solvers).back()->choices;
    if (std::count(known.begin(), known.end(), solver->name) > 0)
      throw std::invalid_argument("flow already has a Riemann solver \"" + solver->name + '"');
    more.riemann_solvers.push_back(*solver);
  } else {
    more.others.push_back(part);
  }
  return more;
}

SolverDefinition define_flow(const Extensions& extensions) {
  SolverDefinition flow = define_solver<NavierStokes<double, 3>>(
      "flow", "Compressible Euler and Navier-Stokes equations, by flux reconstruction.");
  flow.system.keys = joined(options_with(extensions.riemann_solvers), {free_stream_option(), subgrid_options()});
  flow.title = [](const Value& options) {
    return is_rans(options) ? "Reynolds-averaged Navier-Stokes" : is_viscous(options) ? "Navier-Stokes" : "Euler";
  };
  flow.variable_set = [](const Value& options) { return is_rans(options) ? "rans" : "euler and navier-stokes"; };
  flow.may_have_shocks = may_have_shocks;
  for (const std::any& part : extensions.others) flow.extend(part);
  return flow;
}

SolverDefinition define_rans(const Extensions& extensions) {
  using System = Rans<double, 3>;
  SolverDefinition rans = define_flow();
  rans.system.keys = define_flow(extensions).system.keys;
  rans.system.conserved = System::conserved_variables();
  rans.system.primitive = System::primitive_variables();
  rans.system.fixed = System::fixed_fields();
  for (BoundaryKind& kind : rans.boundaries) kind = {System::boundary_types()[kind.number], kind.number};
  rans.monitors = joined({forcing_kind()}, bundled_monitors(rans.system, true));
  for (const std::any& part : extensions.others) rans.extend(part);
  return rans;
}

}  // namespace yoke::flow
