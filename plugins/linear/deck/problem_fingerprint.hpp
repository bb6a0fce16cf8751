#pragma once

#include "deck/request.hpp"

namespace yoke::linear {

/// Of the rows, and of the keys that say what is minimised. Those that say how, or how far, may change at a restart.
/// Collective.
std::string problem_fingerprint(const Request& request, const Value& options, const Option& loss,
                                const Communicator& ranks);

}  // namespace yoke::linear
