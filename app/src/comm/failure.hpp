#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <yoke/communicator.hpp>
#include <yoke/error.hpp>

#include "io/attempt.hpp"

namespace yoke {

/// Unwinds a rank whose peer holds the error. It is no std::exception, so that a plugin does not swallow it.
struct FailedElsewhere {};

struct Failure {
  ExitStatus status;
  std::string message;
};

/// What to tell the user: nothing if there was no error, or if another rank holds it.
std::optional<Failure> describe_failure(const std::exception_ptr& error);

/// Every rank's last collective. Exactly one rank calls `report` if any rank failed, and all get the exit status.
/// If some ranks never arrive, because they wait for a failed one, the job is aborted after the report.
/// `ranks` must carry no other messages.
ExitStatus conclude(const Communicator& ranks, const std::optional<Failure>& failure,
                    const std::function<void(const Failure&)>& report);

}  // namespace yoke
