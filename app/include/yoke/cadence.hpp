#pragma once

#include <cstdint>
#include <vector>
#include <yoke/option.hpp>
#include <yoke/value.hpp>

namespace yoke {

/// How often a monitor fires besides the start and the end. A zero means never. A stepping::Schedule keeps to it.
struct Cadence {
  double time = 0;
  std::int64_t steps = 0;
  double start = 0;  ///< The times count from here, and a step lands on it too.
};

/// The keys `every` and `every-steps`, and then those given.
std::vector<Option> with_cadence(std::vector<Option> keys);

/// From a block with those keys, for a run to the time `end`.
Cadence read_cadence(const Value& block, double end);

/// Refuses an interval of which a run to this end would take too many.
void check_step_count(const Value& interval, double end);

}  // namespace yoke
