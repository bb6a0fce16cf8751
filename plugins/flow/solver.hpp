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
  int most_points_on_a_face() const;
  double solution_points() const;
  /// Waits for the queued steps, which end at the times given, and stops the run if one was not finite.
  void check_finite(const std::vector<double>& step_ends);
  void check_initial_state_in_each_element() const;
  [[noreturn]] void refuse_initial_state(int element) const;
  std::string describe_element(int element) const;

  Value options_;
  Environment environment_;
  Discretisation scheme_;
  std::vector<double> shape_counts_;  ///< Over all ranks.
  std::unique_ptr<Field> field_;
};

}  // namespace yoke::flow
