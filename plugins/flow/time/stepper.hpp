#pragma once

#include <yoke/communicator.hpp>

#include "scheme/field.hpp"

namespace yoke::flow {

/// Takes steps of the deck's length, of one from a CFL estimate, or of one that holds an embedded scheme's error.
class Stepper {
 public:
  /// `unknowns` counts those of all ranks. Collective, as is `step`.
  Stepper(const Case& flow, Field& field, const Communicator& ranks, double unknowns, std::vector<Cadence> cadences);

  const Schedule& schedule() const { return schedule_; }
  std::int64_t rejected_steps() const { return rejected_; }
  /// Queues the next step. Gives false, with the fault left in the field, if none of any length could be taken.
  bool step(int label);

 private:
  double stable_dt() const;
  bool controlled_step(int label);

  const Case& flow_;
  Field& field_;
  Communicator ranks_;
  double unknowns_;
  Schedule schedule_;
  double last_error_ = 1;
  std::int64_t rejected_ = 0;
};

}  // namespace yoke::flow
