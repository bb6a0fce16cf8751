#pragma once

#include <yoke/fr_solver/monitors/monitor.hpp>

namespace yoke::fr {

/// A monitor that integrates expressions over time at every solution point, on the device.
class TimeAverage : public Monitor {
 public:
  explicit TimeAverage(const MonitorInput& input);

  std::string why_idle(double end) const override;
  std::size_t device_bytes() const override;
  void set_up(Field& field) override;
  void record(const Moment& now, Context& context) override;

 protected:
  /// At each time of the cadence but the first, and at the end.
  virtual void write(const Moment& now, Context& context) = 0;
  /// After each sample, with the time since the one before.
  virtual void sampled(double /*interval*/) {}

  double duration() const { return last_time_ - first_time_; }

  const Discretisation& scheme_;
  Expressions expressions_;
  std::unique_ptr<Accumulator> accumulator_;
  double first_time_ = NAN;
  double last_time_ = NAN;
};

/// The keys that it reads, and then those given.
std::vector<Option> with_time_average(const char* covariances_by_default, const std::vector<Option>& keys);

}  // namespace yoke::fr
