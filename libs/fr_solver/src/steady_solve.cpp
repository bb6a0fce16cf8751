#include "steady_solve.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <yoke/mesh/colouring.hpp>
#include <yoke/region.hpp>

namespace yoke::fr {
namespace {

bool reads_time(const Program& program) {
  return std::any_of(program.code.begin(), program.code.end(),
                     [](const Instruction& step) { return step.opcode == Opcode::Input && step.a == InputTime; });
}

}  // namespace

SteadySolve::SteadySolve(const SystemDescription& system, const Value& options, const Discretisation& scheme,
                         const Communicator& ranks)
    : system_(system),
      options_(options),
      scheme_(scheme),
      ranks_(ranks),
      settings_{options["time"]["steady"]["tolerance"].number(),
                static_cast<int>(options["time"]["steady"]["krylov-vectors"].integer())},
      layout_{scheme.register_size, scheme.settings.system.variables, scheme.settings.system.stored, {}, {}} {
  ranks.together([&] { check_deck(); });
  if (const auto& fluid = scheme.settings.system.fluid) layout_.mass = fluid->density;
  for (const Block& block : scheme.blocks)
    layout_.runs.push_back({block.offset, block.count, block.reference.point_count()});
}

void SteadySolve::check_deck() const {
  const SchemeSettings& settings = scheme_.settings;
  if (settings.system.precision == Precision::Single)
    options_["time"]["steady"].fail("its differences need double precision", "Remove backend.precision.");
  if (settings.filter)
    options_["shock-capturing"].fail("the entropy filter acts on time steps, and a steady solve has none",
                                     "Remove it, or step in time.");
  for (const char* key : {"averages", "profiles", "inflow-turbulence", "forcing"}) {
    if (options_.has(key))
      options_[key].fail("this follows the time, which a steady solve does not have",
                         key == std::string("forcing") ? "Drive the flow with a `source`." : "Remove it.");
  }
  const std::vector<Value> boundaries = options_["boundaries"].items();
  for (std::size_t k = 0; k < boundaries.size(); ++k) {
    if (reads_time(settings.boundaries[k].values))
      boundaries[k].fail("this depends on t, so no state is steady", "Give its final values.");
  }
  if (settings.source && reads_time(*settings.source))
    options_["source"].fail("this depends on t, so no state is steady", "Give its final values.");
  for (const Value& forces : options_.has("forces") ? options_["forces"].items() : std::vector<Value>()) {
    if (forces.has("mean-from")) forces["mean-from"].fail("a steady solve has no time to average over", "Remove it.");
  }
}

Integrator& SteadySolve::set_up(Field& field) {
  field_ = &field;
  layout_.colours = colour_elements(scheme_.part, ranks_);
  solver_ = field.steady_solver(layout_, settings_, ranks_);
  return *solver_;
}

std::vector<double> SteadySolve::find_scales() const {
  const BlockValues values = field_->solution();
  std::vector<double> squares(layout_.variables);
  for (std::size_t block = 0; block < values.size(); ++block) {
    for (std::size_t k = 0; k < values[block].size(); ++k)
      squares[k / layout_.runs[block].points % layout_.variables] += values[block][k] * values[block][k];
  }
  ranks_.sum(squares);
  for (const auto& [first, components] : scheme_.settings.vectors) {
    if (first < layout_.variables)
      std::fill_n(&squares[first], components, std::accumulate(&squares[first], &squares[first] + components, 0.0));
  }
  // Sound makes the momentum of a gas at rest as large as this.
  if (const auto& fluid = scheme_.settings.system.fluid; fluid && fluid->energy >= 0)
    std::fill_n(&squares[fluid->momentum], scheme_.settings.dim,
                std::sqrt(squares[fluid->density] * squares[fluid->energy]));
  const double largest = *std::max_element(squares.begin(), squares.end());
  const double points = scheme_.solution_points();
  for (double& square : squares)
    square = std::sqrt((square > 1e-24 * largest ? square : largest > 0 ? largest : points) / points);
  return squares;
}

void SteadySolve::show(const Stepper& stepper, Context& context) const {
  const SteadyReport& report = solver_->report();
  const double done = report.has_converged ? 1 : std::log(report.least_residual) / std::log(settings_.tolerance);
  context.progress(done > 0 ? std::min(done, 1.0) : 0,
                   fmt::format("iteration {}, residual {:.2e}", stepper.schedule().steps(), report.residual),
                   fmt::format("CFL {:.2g}", report.cfl));
  context.result("residual", report.residual);
  context.result("iterations", static_cast<double>(stepper.schedule().steps()));
}

void SteadySolve::run(Stepper& stepper, MonitorSet& monitors, Context& context) {
  const Schedule& schedule = stepper.schedule();
  const SteadyReport& report = solver_->report();
  const bool is_new = state_.scales.empty();
  if (is_new) state_.scales = find_scales();
  solver_->start(state_);
  std::vector<std::string> kept;
  for (const int variable : solver_->conserved())
    kept.push_back(keys_of(system_.conserved, scheme_.settings.dim)[variable]);
  if (!kept.empty())
    context.log("No boundary or source changes the integral of " + listed(kept) + ", so the solve keeps it.");
  CsvWriter& history = context.history("steady.csv", {"iteration", "residual", "cfl", "step", "linear-iterations"});
  const auto has_ended = [&] { return report.has_converged || report.has_stalled || schedule.finished(); };
  if (has_ended()) stepper.end_now();
  monitors.start(stepper, context);
  if (is_new) history.write_row({0, report.residual, 0, 0, 0});
  show(stepper, context);
  double linear_iterations = 0;
  while (!schedule.finished()) {
    {
      const std::string name = system_.name + "::newton";
      const Region region(name.c_str(), Activity::Kernels);
      stepper.step(0);
    }
    linear_iterations += report.linear_iterations;
    history.write_row({schedule.time(), report.residual, report.cfl, report.step, 1.0 * report.linear_iterations});
    if (has_ended()) stepper.end_now();
    if (has_ended() && !report.has_converged) solver_->return_to_best();
    show(stepper, context);
    monitors.record_those_due(stepper, context);
    if (!schedule.finished()) context.offer_checkpoint(schedule.time());
  }
  monitors.finish();
  context.timing("linear-iterations", linear_iterations);
  if (!report.has_converged) {
    context.force_checkpoint(schedule.time());
    give_up(stepper);
  }
  if (report.residual > settings_.tolerance)
    context.log("The residual is down to round-off, so it can fall no further.");
}

void SteadySolve::give_up(const Stepper& stepper) const {
  const SteadyReport& report = solver_->report();
  const std::string problem = fmt::format(
      "{}: the steady solve {} after {} iterations, with the residual at {:.2e} of the first and not {:g}. The "
      "results, the fields and a checkpoint are those of the best state",
      system_.name, report.has_stalled ? "stalled" : "reached its limit", stepper.schedule().steps(), report.residual,
      settings_.tolerance);
  if (!report.has_stalled)
    throw RunError(problem, "Raise " + system_.name + ".time.steady.max-iterations, and go on with --restart.");
  std::string advice =
      "There may be no steady state: the flow may shed vortices, or be heated with no wall to cool it. Step in time to "
      "see. If there is one, solve at a lower order first and then raise the order with --restart, or refine the mesh "
      "at shocks and corners.";
  if (report.met_unphysical_state) {
    advice.insert(0,
                  "Its last steps met a state that is not physical, such as a vacuum. Look for the place in the "
                  "fields: where a wall's speed jumps at a corner, a fine mesh needs it to fall smoothly. ");
  }
  throw RunError(problem, advice);
}

void SteadySolve::save(CheckpointWriter& checkpoint) const {
  const SteadyState& state = solver_->state();
  checkpoint.put(system_.name + "/steady", joined({state.first_residual, state.cfl}, state.scales));
}

void SteadySolve::restore(const CheckpointReader& checkpoint) {
  const std::vector<double> numbers = checkpoint.numbers(system_.name + "/steady");
  state_ = {{numbers.begin() + 2, numbers.end()}, numbers.at(0), numbers.at(1)};
}

}  // namespace yoke::fr
