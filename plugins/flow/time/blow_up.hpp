#pragma once

#include <array>
#include <cmath>
#include <yoke/communicator.hpp>

#include "deck/case.hpp"

namespace yoke::flow {

/// What the start of a run says about why it might later blow up.
class BlowUpClues {
 public:
  /// Takes a sample of the initial state, in conserved variables.
  void add(const std::array<double, 5>& state, const Case& flow);
  /// Joins the samples of all ranks, and notes the stable step. Collective.
  void settle(double cfl_limit, const Communicator& ranks);

  std::string advice(const Case& flow) const;

 private:
  double max_mach_ = 0;
  double min_pressure_ = HUGE_VAL;
  double max_pressure_ = 0;
  double cfl_limit_ = 0;
};

}  // namespace yoke::flow
