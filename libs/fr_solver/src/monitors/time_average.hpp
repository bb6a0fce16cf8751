#pragma once

#include <yoke/fr/sampling/covariances.hpp>
#include <yoke/fr_solver/monitors/monitor.hpp>

#include "monitors/moments.hpp"

namespace yoke::fr {

/// A monitor that integrates expressions over time at every solution point, on the device. Between the points it is the
/// covariances that must be interpolated. Interpolated means of products would make the error of that look like
/// variance, even in a steady flow.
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
  /// After each sample.
  virtual void sampled(double /*time*/) {}
  /// After the first sample on the device, with the time since one before a restart, or 0.
  virtual void began_on_device(double /*interval*/) {}

  double duration() const { return last_time_ - first_time_; }
  /// Of the integrals on the device.
  double duration_on_device() const { return std::isnan(on_device_from_) ? 0 : last_time_ - on_device_from_; }
  /// Means and covariances.
  int count() const { return static_cast<int>(names_.size()); }

  /// At each point, the means and then the covariances over `duration_on_device`, which must not be 0.
  BlockValues moments() const;
  /// The same of the last sample alone, whose covariances are 0.
  BlockValues last_sample() const;
  /// Interpolation may leave a variance just below 0. Value k is `values[k * stride]`.
  void clip_variances(double* values, std::int64_t stride) const;
  /// Begins all integrals anew, from the last sample.
  void begin_window();

  void save_points(CheckpointWriter& checkpoint) const;
  /// The times must be restored first.
  void restore_points(const CheckpointReader& checkpoint);

  const Discretisation& scheme_;
  std::string group_;  ///< In a checkpoint.
  Expressions expressions_;
  std::vector<std::string> names_;  ///< Of the expressions, and then of the covariances.
  Pairs pairs_;
  double first_time_ = NAN;
  double last_time_ = NAN;
  double on_device_from_ = NAN;  ///< Later than the first time, if a profile keeps what came before on its planes.

 private:
  void add_pairs(const Value& map);
  void restore_integrals_of_products(const CheckpointReader& checkpoint);

  std::unique_ptr<Accumulator> accumulator_;
  std::unique_ptr<Covariances> covariances_;  ///< If there are pairs.
};

/// The keys that it reads, and then those given.
std::vector<Option> with_time_average(const char* covariances_by_default, const std::vector<Option>& keys);

}  // namespace yoke::fr
