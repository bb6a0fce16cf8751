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
    : flow_(flow), field_(field), ranks_(ranks), unknowns_(unknowns), schedule_(0, flow.end, std::move(cadences)) {
  set_dt(flow.dt ? *flow.dt : stable_dt());
}

void Stepper::set_dt(double dt) { schedule_.set_dt(flow_.control ? std::min(dt, flow_.control->max_dt) : dt); }

double Stepper::stable_dt() const { return flow_.cfl * flow_.tableau.stable_radius / ranks_.max(field_.stiffness()); }

double Stepper::cfl_limit() const { return stable_dt() / flow_.cfl; }

bool Stepper::step(int label) {
  if (flow_.control) return controlled_step(label, *flow_.control);
  // A flow changes fastest just after its start.
  const std::int64_t steps = schedule_.steps();
  if (!flow_.dt && (steps < steps_between_estimates || steps % steps_between_estimates == 0)) {
    const double dt = stable_dt();
    if (!std::isfinite(dt) || dt < least_fraction * flow_.end) return false;
    schedule_.set_dt(dt);
  }
  const double time = schedule_.time();
  last_length_ = schedule_.advance();
  field_.step(time, last_length_, label);
  return true;
}

/// The PI controller of Gustafsson, ACM TOMS 17, 1991.
bool Stepper::controlled_step(int label, const StepControl& control) {
  const double order = flow_.tableau.order;
  while (true) {
    const double length = schedule_.next_length();
    field_.step(schedule_.time(), length, label);
    const double own = field_.step_error(control);
    const double error = std::sqrt(control.max_norm ? ranks_.max(own) : ranks_.sum(own) / unknowns_);
    const double factor =
        std::isfinite(error)
            ? std::clamp(control.safety * std::pow(error, -0.7 / order) * std::pow(remembered_error_, 0.4 / order),
                         control.least_factor, control.greatest_factor)
            : control.least_factor;
    if (error <= 1) {
      field_.accept_step();
      const bool was_shortened = length < schedule_.dt();
      last_length_ = schedule_.advance();
      last_error_ = error;
      // A step that was cut short to land on a monitor's time says little of the next.
      if (was_shortened) return true;
      set_dt(factor * length);
      remembered_error_ = std::max(error, 1e-4);
      return true;
    }
    if (length < least_fraction * flow_.end) return false;
    ++rejected_;
    field_.reject_step();
    set_dt(factor * length);
  }
}

std::vector<double> Stepper::estimate_settings() const {
  return {flow_.dt || flow_.control ? 0 : flow_.cfl * flow_.tableau.stable_radius, static_cast<double>(flow_.order)};
}

void Stepper::save(CheckpointWriter& checkpoint) const {
  checkpoint.put("flow/schedule", schedule_.position());
  checkpoint.put("flow/controller", {last_length_, last_error_, remembered_error_, static_cast<double>(rejected_)});
  checkpoint.put("flow/estimate", estimate_settings());
}

void Stepper::restore(const CheckpointReader& checkpoint) {
  schedule_.move_to(checkpoint.numbers("flow/schedule"));
  const std::vector<double> controller = checkpoint.numbers("flow/controller");
  last_length_ = controller.at(0);
  last_error_ = controller.at(1);
  remembered_error_ = controller.at(2);
  rejected_ = static_cast<std::int64_t>(controller.at(3));
  if (flow_.control) {
    if (schedule_.dt() > flow_.control->max_dt) set_dt(schedule_.dt());
  } else if (flow_.dt) {
    if (*flow_.dt != schedule_.dt()) set_dt(*flow_.dt);
  } else if (checkpoint.numbers("flow/estimate") != estimate_settings()) {
    set_dt(stable_dt());
  }
}

}  // namespace yoke::flow
