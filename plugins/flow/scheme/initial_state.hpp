#pragma once

#include "scheme/block.hpp"

namespace yoke::flow {

/// The conserved variables that the deck gives at a place, unless they are not finite or not physical.
std::optional<std::array<double, 5>> initial_state_at(const Case& flow, const Point& position);

/// The L2 projection of the initial state, as a register. An element in which it is not physical gets NaN.
template <class Real>
std::vector<Real> projected_initial_state(const Case& flow, const MeshPart& part, const Block& block);

}  // namespace yoke::flow
