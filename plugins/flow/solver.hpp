#pragma once

#include <set>
#include <yoke/checkpoint.hpp>

#include "parts.hpp"

namespace yoke::flow {

class FlowSolver final : public RestartableSolver {
 public:
  FlowSolver(const Value& options, const Environment& environment, const Parts& parts);

  std::string description() const override;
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
  void run_monitors(Context& context, bool at_start);
  void finish_monitors();
  /// Waits for the queued steps, which end at the times given, and stops the run if one was not finite.
  void check_finite(const std::vector<double>& step_ends);
  void check_initial_state_in_each_element() const;
  [[noreturn]] void refuse_initial_state(int element) const;
  std::string describe_element(int element) const;

  Value options_;
  Environment environment_;
  Discretisation scheme_;
  std::unique_ptr<Field> field_;
  std::optional<Stepper> stepper_;
  std::vector<std::unique_ptr<Monitor>> monitors_;
  std::set<const Monitor*> restored_;  ///< These have already recorded the time of the checkpoint.
};

}  // namespace yoke::flow
