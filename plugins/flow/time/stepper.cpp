#include "time/stepper.hpp"

#include <cmath>

namespace yoke::flow {
namespace {

/// An estimate makes the host wait for the device.
constexpr int steps_between_estimates = 10;
/// A step this small a part of the run would never end it.
constexpr double least_fraction = 1e-12;

}  // namespace

Stepper::Stepper(const Case& flow, Field& field, const Communicator& ranks, double unknowns,
                 std::vector<Cadence> cadences)
    : flow_(flow),
      field_(field),
      ranks_(ranks),
      unknowns_(unknowns),
      schedule_(flow.dt ? *flow.dt : stable_dt(), flow.end, std::move(cadences)) {}

double Stepper::stable_dt() const { return flow_.cfl * flow_.tableau.stable_radius / ranks_.max(field_.stiffness()); }

bool Stepper::step(int label) {
  if (flow_.control) return controlled_step(label);
  // A flow changes fastest just after its start.
  const std::int64_t steps = schedule_.steps();
  if (!flow_.dt && (steps < steps_between_estimates || steps % steps_between_estimates == 0)) {
    const double dt = stable_dt();
    if (!std::isfinite(dt) || dt < least_fraction * flow_.end) return false;
    schedule_.set_dt(dt);
  }
  const double time = schedule_.time();
  field_.step(time, schedule_.advance(), label);
  return true;
}

/// The PI controller of Gustafsson, ACM TOMS 17, 1991.
bool Stepper::controlled_step(int label) {
  const double order = flow_.tableau.order;
  while (true) {
    const double length = schedule_.next_length();
    field_.step(schedule_.time(), length, label);
    const double error = std::sqrt(ranks_.sum(field_.step_error(flow_.control.value_or(StepControl()))) / unknowns_);
    const double factor =
        std::isfinite(error)
            ? std::clamp(0.8 * std::pow(error, -0.7 / order) * std::pow(last_error_, 0.4 / order), 0.3, 2.5)
            : 0.3;
    if (error <= 1) {
      field_.accept_step();
      const bool was_shortened = length < schedule_.dt();
      schedule_.advance();
      // A step that was cut short to land on a monitor's time says little of the next.
      if (was_shortened) return true;
      schedule_.set_dt(factor * length);
      last_error_ = std::max(error, 1e-4);
      return true;
    }
    if (length < least_fraction * flow_.end) return false;
    ++rejected_;
    field_.reject_step();
    schedule_.set_dt(factor * length);
  }
}

}  // namespace yoke::flow
