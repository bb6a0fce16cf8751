#pragma once

#include "mesh/topology.hpp"

namespace yoke::flow {

/// The rank of each cell: parts of equal cost with few faces between them, by METIS.
std::vector<int> partition(const Mesh& mesh, const std::vector<Neighbours>& neighbours, int ranks);

}  // namespace yoke::flow
