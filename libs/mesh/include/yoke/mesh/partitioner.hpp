#pragma once

#include <yoke/mesh/topology.hpp>

namespace yoke::mesh {

/// The rank of each cell: parts of equal cost with few faces between them, by METIS.
std::vector<int> partition_cells(const Mesh& mesh, const std::vector<Neighbours>& neighbours, int ranks);

}  // namespace yoke::mesh
