#pragma once

#include <memory>
#include <yoke/context.hpp>

#include "scheme/field.hpp"

namespace yoke::flow {

/// Looks at the solution from time to time. `record` is collective, and the last call gives the run's results.
class Monitor {
 public:
  virtual ~Monitor() = default;
  virtual Cadence cadence() const = 0;
  virtual void record(Field& field, double time) = 0;
};

std::vector<std::unique_ptr<Monitor>> make_monitors(const Case& flow, const Communicator& ranks, Context& context);

}  // namespace yoke::flow
