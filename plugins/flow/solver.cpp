#include "solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <yoke/format.hpp>

#include "deck/mesh_source.hpp"
#include "mesh/connect.hpp"
#include "mesh/distribute.hpp"
#include "mesh/partition.hpp"
#include "mesh/validity.hpp"
#include "monitors/monitors.hpp"
#include "monitors/probe_sites.hpp"
#include "scheme/initial_state.hpp"
#include "time/stepper.hpp"

namespace yoke::flow {
namespace {

using Clock = std::chrono::steady_clock;

// The host queues steps without waiting, and looks at the device about this often.
constexpr double seconds_per_batch = 0.1;
constexpr std::size_t most_steps_per_batch = 4096;

}  // namespace

FlowSolver::FlowSolver(const Value& options, const Environment& environment)
    : options_(options), environment_(environment), shape_counts_(element_shapes) {
  const Communicator& ranks = environment.ranks;
  WholeMesh whole;
  ranks.together([&] {
    if (ranks.is_root()) whole.mesh = read_mesh(options);
  });
  const int dim = static_cast<int>(ranks.max(whole.mesh.dim));
  for (const Cell& cell : whole.mesh.cells) ++shape_counts_[static_cast<int>(cell.shape)];
  ranks.sum(shape_counts_);
  ranks.together([&] {
    scheme_.flow = read_case(options, dim);
    if (!ranks.is_root()) return;
    orient_and_check_cells(whole.mesh, scheme_.flow.order);
    whole.neighbours = connect(whole.mesh, options["boundaries"]);
    whole.owners = partition(whole.mesh, whole.neighbours, ranks.size());
  });
  scheme_.part = distribute(whole, dim, ranks, options["halo"]["periodic-through-mpi"].boolean());
  whole = {};
  scheme_.slot_points = most_points_on_a_face();
  ranks.together([&] {
    for (const ElementBlock& block : scheme_.part.blocks)
      scheme_.blocks.emplace_back(block, scheme_.part, scheme_.flow, scheme_.slot_points);
    scheme_.faces = make_face_layout(scheme_.part, scheme_.flow);
    check_initial_state_in_each_element();
  });
  scheme_.probe_sites = locate_probes(scheme_.flow, scheme_.part, ranks);
}

int FlowSolver::most_points_on_a_face() const {
  int most = 0;
  for (int shape = 0; shape < element_shapes; ++shape) {
    if (shape_counts_[shape] == 0) continue;
    for (const FaceInfo& face : info(static_cast<Shape>(shape)).faces)
      most = std::max(most, points_on_face(face.shape, scheme_.flow.order, scheme_.flow.anti_aliasing));
  }
  return most;
}

double FlowSolver::solution_points() const {
  double points = 0;
  for (int shape = 0; shape < element_shapes; ++shape)
    points += shape_counts_[shape] * static_cast<double>(lattice(static_cast<Shape>(shape), scheme_.flow.order).size());
  return points;
}

std::string FlowSolver::description() const {
  std::vector<std::string> counts;
  for (int shape = 0; shape < element_shapes; ++shape) {
    if (shape_counts_[shape] > 0)
      counts.push_back(fmt::format("{:.0f} {}", shape_counts_[shape], info(static_cast<Shape>(shape)).plural));
  }
  return fmt::format("{} on {} at order {}: {:.0f} solution points",
                     scheme_.flow.physics.viscous ? "Navier-Stokes" : "Euler", fmt::join(counts, ", "),
                     scheme_.flow.order, solution_points());
}

std::size_t FlowSolver::device_bytes() const {
  return scheme_.device_bytes(environment_.precision == Precision::Single ? sizeof(float) : sizeof(double));
}

std::string FlowSolver::describe_element(int element) const {
  return flow::describe_element(scheme_.part.elements[element].tag, scheme_.part.map(element), scheme_.flow.dim);
}

void FlowSolver::refuse_initial_state(int element) const {
  options_["initial"].fail("the state is not physical in " + describe_element(element),
                           "Every value must be finite there, and rho and p positive.");
}

/// Lets `yoke check` find most bad initial states. The device checks every point.
void FlowSolver::check_initial_state_in_each_element() const {
  for (const Block& block : scheme_.blocks) {
    // A solution point, since a formula may be singular at the centre.
    const Sites site(block.shape, scheme_.part.geometric_order, {block.reference.points[0]});
    for (int element = block.first; element < block.first + block.count; ++element) {
      if (!initial_state_at(scheme_.flow, scheme_.part.map(element).position(site, 0))) refuse_initial_state(element);
    }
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
    throw RunError(fmt::format("flow: the solution stopped being finite in the step to t = {:.9g}, in {}",
                               step_ends[fault->step], describe_element(fault->element)),
                   "Reduce flow.time.dt, or cfl if that is auto. If it fails at the same time again, refine the mesh "
                   "there, lower the order, or "
                   "check the boundary conditions. A shock needs  shock-capturing: entropy-filter");
  });
}

void FlowSolver::solve(Context& context) {
  const Case& flow = scheme_.flow;
  const auto monitors = make_monitors(flow, environment_.ranks, context);
  std::vector<Cadence> cadences(monitors.size());
  std::transform(monitors.begin(), monitors.end(), cadences.begin(),
                 [](const auto& monitor) { return monitor->cadence(); });
  Stepper stepper(flow, *field_, environment_.ranks, solution_points() * (flow.dim + 2), cadences);
  const Schedule& schedule = stepper.schedule();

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
    bool stepped = true;
    do {
      stepped = stepper.step(static_cast<int>(step_ends.size()));
      step_ends.push_back(schedule.time());
    } while (stepped && step_ends.size() < batch_steps && !schedule.finished() && !schedule.any_due());
    check_finite(step_ends);
    if (!stepped) {
      throw RunError(fmt::format("flow: at t = {:.9g} the step fell below 1e-12 of the run", schedule.time()),
                     "The solution may be blowing up: check the boundary conditions, or refine the mesh. A shock needs "
                     " shock-capturing: entropy-filter");
    }

    // All ranks must cut their batches alike, so they share one clock.
    stepping_seconds += environment_.ranks.max(std::chrono::duration<double>(Clock::now() - start).count());
    rate = work_per_step * static_cast<double>(schedule.steps() + stepper.rejected_steps()) / stepping_seconds;
    batch_steps =
        static_cast<std::size_t>(std::clamp<double>(seconds_per_batch * rate / work_per_step, 1, most_steps_per_batch));
    context.progress(schedule.time() / flow.end, fmt::format("t = {:.5g}", schedule.time()),
                     format_si(rate, "point-RHS/s"));
  }
  context.timing("point-rhs-per-second", rate);
  context.timing("steps", static_cast<double>(schedule.steps()));
  context.timing("rejected-steps", static_cast<double>(stepper.rejected_steps()));
}

}  // namespace yoke::flow
