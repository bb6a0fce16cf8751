#include "time/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace yoke::flow {

Schedule::Schedule(double dt, double end, std::vector<Cadence> cadences)
    : dt_(dt), end_(end), cadences_(std::move(cadences)), landings_(cadences_.size()), due_(cadences_.size(), true) {}

double Schedule::next_time_of(std::size_t monitor) const {
  const double interval = cadences_[monitor].time;
  return interval > 0 ? static_cast<double>(landings_[monitor] + 1) * interval : HUGE_VAL;
}

/// Times this close are one time: no step is taken for the round-off between them.
double Schedule::slack(double time) const { return 1e-9 * std::min(dt_, time) + 1e-15 * time; }

void Schedule::set_dt(double dt) {
  dt_ = dt;
  landing_time_ = time_;
  landing_step_ = steps_;
}

Schedule::Step Schedule::next_step() const {
  double target = end_;
  for (std::size_t monitor = 0; monitor < cadences_.size(); ++monitor) target = std::min(target, next_time_of(monitor));
  if (target >= end_ - slack(end_)) target = end_;
  const double after_full_step = landing_time_ + static_cast<double>(steps_ + 1 - landing_step_) * dt_;
  return after_full_step >= target - slack(target) ? Step{target - time_, target, true}
                                                   : Step{dt_, after_full_step, false};
}

double Schedule::next_length() const { return next_step().length; }

double Schedule::advance() {
  const auto [length, end, lands] = next_step();
  ++steps_;
  time_ = end;
  if (lands) {
    landing_time_ = time_;
    landing_step_ = steps_;
  }
  for (std::size_t monitor = 0; monitor < cadences_.size(); ++monitor) {
    const bool on_time = lands && next_time_of(monitor) <= time_ + slack(time_);
    if (on_time) ++landings_[monitor];
    due_[monitor] = on_time || finished() || (cadences_[monitor].steps > 0 && steps_ % cadences_[monitor].steps == 0);
  }
  return length;
}

}  // namespace yoke::flow
