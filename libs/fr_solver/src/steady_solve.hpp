#pragma once

#include <yoke/csv.hpp>
#include <yoke/fr_solver/model/description.hpp>

#include "monitors/monitor_set.hpp"

namespace yoke::fr {

/// What a run does in place of time stepping when the deck has `time.steady`. Its time counts the iterations. Every
/// call is collective.
class SteadySolve {
 public:
  /// Refuses what has no meaning in a steady state.
  SteadySolve(const SystemDescription& system, const Value& options, const Discretisation& scheme,
              const Communicator& ranks);

  std::size_t device_bytes() const { return newton_krylov_bytes(layout_, settings_); }
  Integrator& set_up(Field& field);
  void run(Stepper& stepper, MonitorSet& monitors, Context& context);

  void save(CheckpointWriter& checkpoint) const;
  void restore(const CheckpointReader& checkpoint);

 private:
  void check_deck() const;
  /// A typical size of each variable in the present solution.
  std::vector<double> find_scales() const;
  void show(const Stepper& stepper, Context& context) const;
  [[noreturn]] void give_up(const Stepper& stepper) const;

  const SystemDescription& system_;
  Value options_;
  const Discretisation& scheme_;
  Communicator ranks_;
  SteadySettings settings_;
  ElementLayout layout_;
  SteadyState state_;  ///< To start from.
  Field* field_ = nullptr;
  std::unique_ptr<SteadySolver> solver_;
};

}  // namespace yoke::fr
