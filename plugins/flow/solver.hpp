#pragma once

#include <yoke/solver.hpp>

#include "scheme/field.hpp"

namespace yoke::flow {

class FlowSolver final : public Solver {
 public:
  FlowSolver(const Value& options, const Environment& environment);

  std::string description() const override;
  std::size_t device_bytes() const override;
  void set_up(const Backend& backend) override;
  void solve(Context& context) override;

 private:
  double solution_points() const;
  /// Waits for the queued steps, which end at the times given, and stops the run if one was not finite.
  void check_finite(const std::vector<double>& step_ends);
  void check_initial_state_at_centres() const;
  [[noreturn]] void refuse_initial_state(int element) const;
  std::string describe_element(int element) const;

  Value options_;
  Environment environment_;
  Discretisation scheme_;
  double total_elements_ = 0;
  std::unique_ptr<Field> field_;
};

}  // namespace yoke::flow
