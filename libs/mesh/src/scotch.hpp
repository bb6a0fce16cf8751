#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

/// The rank of each of a slice's cells. Collective.
std::vector<int> partition_by_scotch(const Mesh& mesh, const std::vector<Neighbours>& neighbours,
                                     const Communicator& ranks, Cuts cuts);

}  // namespace yoke::mesh
