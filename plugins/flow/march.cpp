#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <yoke/format.hpp>
#include <yoke/region.hpp>

#include "solver.hpp"

// The solver's loop over time.
namespace yoke::flow {
namespace {

using Clock = std::chrono::steady_clock;

// The host queues steps without waiting, and looks at the device about this often.
constexpr double seconds_per_batch = 0.1;
constexpr std::size_t most_steps_per_batch = 4096;

}  // namespace

void FlowSolver::check_finite(const std::vector<double>& step_ends) {
  const auto fault = field_->first_fault();
  const double first_step = environment_.ranks.min(fault ? fault->step : HUGE_VAL);
  if (std::isinf(first_step)) return;
  finish_monitors();  // The last fields may show the cause.
  environment_.ranks.together([&] {
    if (!fault || fault->step != first_step) return;
    throw RunError(fmt::format("flow: the solution stopped being finite in the step to t = {:.9g}, in {}",
                               step_ends[fault->step], describe_element(fault->element)),
                   "Reduce flow.time.dt, or cfl if that is auto. If it fails at the same time again, refine the mesh "
                   "there, lower the order, or "
                   "check the boundary conditions. A shock needs  shock-capturing: entropy-filter");
  });
}

void FlowSolver::take_batch(std::size_t most_steps, double until) {
  const Region region("flow::steps", Activity::Kernels);
  const Schedule& schedule = stepper_->schedule();
  std::vector<double> step_ends;
  bool stepped = true;
  do {
    stepped = stepper_->step(static_cast<int>(step_ends.size()));
    step_ends.push_back(schedule.time());
  } while (stepped && step_ends.size() < most_steps && schedule.time() < until && !schedule.any_due());
  check_finite(step_ends);
  if (stepped) return;
  finish_monitors();
  throw RunError(fmt::format("flow: at t = {:.9g} the step fell below 1e-12 of the run", schedule.time()),
                 "The solution may be blowing up: check the boundary conditions, or refine the mesh. A shock needs "
                 " shock-capturing: entropy-filter");
}

void FlowSolver::run_monitors(Context& context, bool at_start) {
  const Schedule& schedule = stepper_->schedule();
  for (std::size_t index = 0; index < monitors_.size(); ++index) {
    Monitor& monitor = *monitors_[index];
    const Region region(monitor.dataset().c_str(), Activity::Output);
    if (at_start) monitor.start(context);
    if (at_start ? restored_.count(&monitor) == 0 : schedule.is_due(index)) {
      monitor.record({schedule.time(), schedule.is_on_time(index), *stepper_}, context);
    } else {
      monitor.poll();
    }
  }
}

void FlowSolver::finish_monitors() {
  const Region region("flow::last_files", Activity::Output);
  for (const auto& monitor : monitors_) monitor->finish();
}

void FlowSolver::solve(Context& context) {
  const Case& flow = scheme_.flow;
  const Schedule& schedule = stepper_->schedule();
  const auto steps_tried = [&] { return static_cast<double>(schedule.steps() + stepper_->rejected_steps()); };
  const double steps_before = steps_tried();
  const double start_time = schedule.time();
  const double work_per_step = solution_points() * static_cast<double>(flow.tableau.stages.size());
  double stepping_seconds = 0;
  double rate = 0;
  run_monitors(context, true);
  while (!schedule.finished()) {
    const auto start = Clock::now();
    const double steps = std::clamp<double>(seconds_per_batch * rate / work_per_step, 1, most_steps_per_batch);
    take_batch(static_cast<std::size_t>(steps), std::min(flow.end, context.next_checkpoint_time()));
    // All ranks must cut their batches alike, so they share one clock.
    stepping_seconds += environment_.ranks.max(std::chrono::duration<double>(Clock::now() - start).count());
    rate = work_per_step * (steps_tried() - steps_before) / stepping_seconds;
    context.progress((schedule.time() - start_time) / (flow.end - start_time),
                     fmt::format("t = {:.5g}", schedule.time()), format_si(rate, "point-RHS/s"));
    run_monitors(context, false);
    if (!schedule.finished()) context.offer_checkpoint(schedule.time());
  }
  finish_monitors();
  context.timing("point-rhs-per-second", rate);
  context.timing("steps", static_cast<double>(schedule.steps()));
  context.timing("rejected-steps", static_cast<double>(stepper_->rejected_steps()));
}

}  // namespace yoke::flow
