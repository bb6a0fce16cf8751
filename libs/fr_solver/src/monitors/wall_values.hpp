#pragma once

#include <yoke/fr_solver/monitors/monitor.hpp>

namespace yoke::fr {

/// What expressions see on a boundary, and the values of some. The device
/// finds what the scheme applies there, and the few points of a boundary are then worked on by the host.
class WallValues {
 public:
  /// The boundary that the monitor is named after, and the expressions in its `of`.
  explicit WallValues(const MonitorInput& input);
  WallValues(const MonitorInput& input, int boundary, const std::vector<Value>& expressions = {});

  const BoundarySamples& samples() const { return samples_; }
  /// The position, the primitive variables, and the names that only a boundary has.
  const std::vector<std::string>& usual_names() const { return usual_names_; }
  /// The place of one of those in a row, or -1.
  int column_of(const std::string& name) const;
  const std::vector<std::string>& expression_names() const { return expression_names_; }
  std::size_t device_bytes() const;
  void set_up(Field& field);

  /// For each of this rank's samples, the usual values and then those of the expressions. Collective.
  std::vector<std::vector<double>> measure(double time) const;

 private:
  void set_wall_inputs(std::size_t sample, const std::vector<double>& loads, std::vector<double>& inputs) const;

  const SchemeSettings& settings_;
  BoundarySamples samples_;
  SampleLayout layout_;
  int first_wall_input_;
  ExpressionPasses gradients_;  ///< Gives the inputs that come after the state, as they are.
  std::vector<Program> programs_;
  std::vector<std::string> expression_names_;
  std::vector<std::string> usual_names_;
  std::vector<int> usual_inputs_;
  std::unique_ptr<Sampler> sampler_;
  std::unique_ptr<SampleValues> gradient_values_;
  std::unique_ptr<BoundaryLoads> loads_;
};

}  // namespace yoke::fr
