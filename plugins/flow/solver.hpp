#pragma once

#include <yoke/checkpoint.hpp>

#include "monitors/monitor_set.hpp"
#include "parts.hpp"
#include "time/blow_up.hpp"
#include "time/step_watch.hpp"

namespace yoke::flow {

class FlowSolver final : public RestartableSolver {
 public:
  FlowSolver(const Value& options, const Environment& environment, const Parts& parts);

  std::string description() const override;
  std::vector<std::string> warnings() const override;
  std::size_t device_bytes() const override;
  void set_up(const Backend& backend) override;
  void solve(Context& context) override;

  std::string fingerprint() const override;
  void save(CheckpointWriter& checkpoint) override;
  void restore(const CheckpointReader& checkpoint) override;

 private:
  int most_points_on_a_face() const;
  double solution_points() const;
  /// Stops early at a time, or where a monitor is due.
  void take_batch(std::size_t most_steps, double until);
  /// Waits for the queued steps, which end at the times given, and stops the run if one was not physical.
  void check_steps(const std::vector<double>& step_ends);
  void check_initial_state_in_each_element();
  void check_restart(const CheckpointReader& checkpoint) const;
  [[noreturn]] void refuse_initial_state(int element) const;
  std::string describe_element(int element) const;

  Value options_;
  Environment environment_;
  Discretisation scheme_;
  std::unique_ptr<Field> field_;
  std::optional<Stepper> stepper_;
  std::optional<StepWatch> watch_;
  std::optional<MonitorSet> monitors_;
  BlowUpClues clues_;
  std::vector<std::string> mesh_warnings_;
};

}  // namespace yoke::flow
