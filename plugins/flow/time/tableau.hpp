#pragma once

#include <string>
#include <vector>

namespace yoke::flow {

inline constexpr int max_stage_terms = 3;

/// One Runge-Kutta stage, over numbered registers:
///
///     base = input + sum of weight (register - input);  output = base + step dt f(t + time dt, input)
///
/// The right-hand side goes to one register only, so the second kernel of a stage touches no other. Differences
/// from the input keep a steady state exact, which weights that sum to 1 only to round-off would not.
struct Stage {
  struct Term {
    int source;
    double weight;
  };

  int input;
  int output;
  double step;
  double time;
  std::vector<Term> terms;
  int keep_base = -1;  ///< A register to store `base` in, or -1.
};

/// The solution starts and ends each step in register 0.
struct Tableau {
  int registers = 0;
  std::vector<Stage> stages;
};

Tableau make_tableau(const std::string& scheme);

}  // namespace yoke::flow
