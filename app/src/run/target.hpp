#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/sweep.hpp"

namespace yoke {

/// Looks for the value of a swept key at which a result has a given value, as the incidence for a lift. It goes on from
/// the sweep's own runs by the secant method.
class Target {
 public:
  /// From `RESULT=VALUE`. Throws InputError, also unless the sweep is of one key, with two or more numbers.
  Target(const std::string& argument, const Sweep& sweep);

  /// Takes in a run that is done. Throws InputError if it has no such result.
  void add(const Sweep::Point& point);
  /// The key's next value, or none if the target is met. Throws RunError if it cannot be.
  std::optional<double> next() const;
  /// Says which run met it.
  std::string conclusion() const;

 private:
  struct Trial {
    double value;
    double miss;
    std::string assignment;
  };

  const Trial& best() const;
  [[noreturn]] void give_up(const std::string& why) const;

  std::string argument_;
  std::string result_;
  double wanted_;
  std::size_t first_runs_;
  std::vector<Trial> trials_;
};

}  // namespace yoke
