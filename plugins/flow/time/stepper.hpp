#pragma once

#include <yoke/checkpoint.hpp>

#include "scheme/field.hpp"
#include "time/schedule.hpp"

namespace yoke::flow {

/// Takes steps of the deck's length, of one from a CFL estimate, or of one that holds an embedded scheme's error.
class Stepper {
 public:
  /// `unknowns` counts those of all ranks. Collective, as is `step`.
  Stepper(const Case& flow, Field& field, const Communicator& ranks, double unknowns, std::vector<Cadence> cadences);

  const Schedule& schedule() const { return schedule_; }
  std::int64_t rejected_steps() const { return rejected_; }
  /// Of the last step. Its error is over the tolerance, and 0 without control.
  double last_length() const { return last_length_; }
  double last_error() const { return last_error_; }
  /// What `dt: auto` would take with a `cfl` of 1. Collective.
  double cfl_limit() const;
  /// Queues the next step. Gives false, with the fault left in the field, if none of any length could be taken.
  bool step(int label);

  void save(CheckpointWriter& checkpoint) const;
  /// The field must be restored first. Collective.
  void restore(const CheckpointReader& checkpoint);

 private:
  double stable_dt() const;
  bool controlled_step(int label, const StepControl& control);
  /// A step that was estimated holds only while these do.
  std::vector<double> estimate_settings() const;
  void set_dt(double dt);

  const Case& flow_;
  Field& field_;
  Communicator ranks_;
  double unknowns_;
  Schedule schedule_;
  double last_length_ = 0;
  double last_error_ = 0;
  double remembered_error_ = 1;
  std::int64_t rejected_ = 0;
};

}  // namespace yoke::flow
