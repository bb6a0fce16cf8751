#pragma once

#include <functional>
#include <map>

#include "run/runtime.hpp"

namespace yoke {

/// What every rank says it will allocate, against what this rank's device has free. Made collectively.
class MemoryBudget {
 public:
  MemoryBudget(const Runtime& runtime, std::size_t needed_bytes);

  /// Refuses, on all ranks, a run that cannot fit.
  void check() const;
  /// Runs the work, and explains an allocation that fails in it.
  void guard(const std::function<void()>& work) const;

  /// The largest estimate of any rank, and the most that the free memory of any GPU has fallen by. Collective.
  std::map<std::string, double> report() const;

 private:
  std::string shortage() const;

  const Runtime& runtime_;
  std::vector<double> needed_bytes_;
  double free_bytes_;
};

}  // namespace yoke
