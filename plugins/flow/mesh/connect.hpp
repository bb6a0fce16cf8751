#pragma once

#include <yoke/value.hpp>

#include "mesh/topology.hpp"

namespace yoke::flow {

/// Gives every face a neighbour or one of the deck's `boundaries`, by its place in that block. Throws InputError.
std::vector<Neighbours> connect(Mesh& mesh, const Value& boundaries);

}  // namespace yoke::flow
