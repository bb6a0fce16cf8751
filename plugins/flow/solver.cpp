#include "solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <yoke/format.hpp>

#include "deck/inputs.hpp"
#include "deck/mesh_source.hpp"
#include "element/numbering.hpp"
#include "mesh/connect.hpp"
#include "mesh/distribute.hpp"
#include "mesh/partition.hpp"
#include "mesh/validity.hpp"
#include "monitors/monitors.hpp"
#include "monitors/probe_sites.hpp"
#include "scheme/metrics.hpp"

namespace yoke::flow {
namespace {

using Clock = std::chrono::steady_clock;

// The host queues steps without waiting, and looks at the device about this often.
constexpr double seconds_per_batch = 0.1;
constexpr std::size_t most_steps_per_batch = 4096;

}  // namespace

FlowSolver::FlowSolver(const Value& options, const Environment& environment)
    : options_(options), environment_(environment) {
  const Communicator& ranks = environment.ranks;
  WholeMesh whole;
  ranks.together([&] {
    if (ranks.is_root()) whole.mesh = read_mesh(options);
  });
  const int dim = static_cast<int>(ranks.max(whole.mesh.dim));
  total_elements_ = ranks.max(static_cast<double>(whole.mesh.cells.size()));
  ranks.together([&] {
    scheme_.flow = read_case(options, dim);
    if (!ranks.is_root()) return;
    orient_and_check_cells(whole.mesh, scheme_.flow.line);
    whole.neighbours = connect(whole.mesh, options["boundaries"]);
    whole.owners = partition(whole.mesh, whole.neighbours, ranks.size());
  });
  scheme_.part = distribute(whole, dim, ranks, options["halo"]["periodic-through-mpi"].boolean());
  whole = {};
  ranks.together([&] {
    scheme_.faces = make_face_layout(scheme_.part, scheme_.flow);
    scheme_.curved = number_curved_elements(scheme_.part);
    check_initial_state_at_centres();
  });
  scheme_.probe_sites = locate_probes(scheme_.flow, scheme_.part, ranks);
}

double FlowSolver::solution_points() const {
  return total_elements_ * power(scheme_.flow.line.points, scheme_.flow.dim);
}

std::string FlowSolver::description() const {
  return fmt::format("{} on {:.0f} {} at order {}: {:.0f} solution points",
                     scheme_.flow.physics.viscous ? "Navier-Stokes" : "Euler", total_elements_,
                     scheme_.flow.dim == 3 ? "hexes" : "quads", scheme_.flow.line.points - 1, solution_points());
}

std::size_t FlowSolver::device_bytes() const {
  return scheme_.device_bytes(environment_.precision == Precision::Single ? sizeof(float) : sizeof(double));
}

std::string FlowSolver::describe_element(int element) const {
  const Element& found = scheme_.part.elements[element];
  return fmt::format("element {} at {}", found.tag,
                     format_point(ElementMap(found.corners, scheme_.flow.dim).position({}), scheme_.flow.dim));
}

void FlowSolver::refuse_initial_state(int element) const {
  options_["initial"].fail("the state is not physical in " + describe_element(element),
                           "Every value must be finite there, and rho and p positive.");
}

/// Lets `yoke check` find most bad initial states. The device checks every point.
void FlowSolver::check_initial_state_at_centres() const {
  for (int element = 0; element < static_cast<int>(scheme_.part.elements.size()); ++element) {
    // The solution point nearest the centre, since a formula may be singular at the centre itself.
    const double middle = scheme_.flow.line.node[scheme_.flow.line.points / 2];
    const Point at =
        ElementMap(scheme_.part.elements[element].corners, scheme_.flow.dim).position({{middle, middle, middle}});
    const std::array<double, InputState> inputs = {at[0], at[1], at[2], 0};
    std::array<double, GivenCount> values{};
    evaluate(scheme_.flow.initial.code.data(), inputs.data(), values.data());
    const bool finite = std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
    if (!finite || values[GivenRho] <= 0 || values[GivenP] <= 0) refuse_initial_state(element);
  }
}

void FlowSolver::set_up(const Backend& backend) {
  const bool single = environment_.precision == Precision::Single;
  const auto make = scheme_.flow.dim == 3 ? (single ? make_field<float, 3> : make_field<double, 3>)
                                          : (single ? make_field<float, 2> : make_field<double, 2>);
  field_ = make(scheme_, backend);
  field_->initialise();
  const auto fault = field_->first_fault();
  backend.ranks.together([&] {
    if (fault) refuse_initial_state(fault->element);
  });
}

void FlowSolver::check_finite(const std::vector<double>& step_ends) {
  const auto fault = field_->first_fault();
  const double first_step = environment_.ranks.min(fault ? fault->step : HUGE_VAL);
  if (std::isinf(first_step)) return;
  environment_.ranks.together([&] {
    if (!fault || fault->step != first_step) return;
    throw RunError(
        fmt::format("flow: the solution stopped being finite in the step to t = {:.9g}, in {}", step_ends[fault->step],
                    describe_element(fault->element)),
        "Reduce flow.time.dt. If it fails at the same time again, refine the mesh there, lower the order, or "
        "check the boundary conditions.");
  });
}

void FlowSolver::solve(Context& context) {
  const Case& flow = scheme_.flow;
  const auto monitors = make_monitors(flow, environment_.ranks, context);
  std::vector<Cadence> cadences(monitors.size());
  std::transform(monitors.begin(), monitors.end(), cadences.begin(),
                 [](const auto& monitor) { return monitor->cadence(); });
  Schedule schedule(flow.dt, flow.end, cadences);

  const double work_per_step = solution_points() * static_cast<double>(flow.tableau.stages.size());
  double stepping_seconds = 0;
  double rate = 0;
  std::size_t batch_steps = 1;
  std::vector<double> step_ends;
  step_ends.reserve(most_steps_per_batch);
  while (true) {
    for (std::size_t monitor = 0; monitor < monitors.size(); ++monitor) {
      if (schedule.is_due(monitor)) monitors[monitor]->record(*field_, schedule.time());
    }
    if (schedule.finished()) break;

    const auto start = Clock::now();
    step_ends.clear();
    do {
      const double time = schedule.time();
      field_->step(time, schedule.advance(), static_cast<int>(step_ends.size()));
      step_ends.push_back(schedule.time());
    } while (step_ends.size() < batch_steps && !schedule.finished() && !schedule.any_due());
    check_finite(step_ends);

    // All ranks must cut their batches alike, so they share one clock.
    stepping_seconds += environment_.ranks.max(std::chrono::duration<double>(Clock::now() - start).count());
    rate = work_per_step * static_cast<double>(schedule.steps()) / stepping_seconds;
    batch_steps =
        static_cast<std::size_t>(std::clamp<double>(seconds_per_batch * rate / work_per_step, 1, most_steps_per_batch));
    context.progress(schedule.time() / flow.end, fmt::format("t = {:.5g}", schedule.time()),
                     format_si(rate, "point-RHS/s"));
  }
  context.timing("point-rhs-per-second", rate);
}

}  // namespace yoke::flow
