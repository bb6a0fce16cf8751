#pragma once

#include <yoke/value.hpp>

#include "data/dataset.hpp"

namespace yoke::linear {

/// Of the rows, and of the keys that say what is minimised. Those that say how, or how far, may change at a restart.
/// Collective.
std::string problem_fingerprint(const Dataset& data, const Value& options, const Communicator& ranks);

}  // namespace yoke::linear
