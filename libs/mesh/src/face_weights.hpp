#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/topology.hpp>

namespace yoke::mesh {

using FaceWeights = std::array<int, 6>;

/// What a partitioner pays for cutting each face of a mesh's or a slice's cells: 1, or more for the wide faces of a
/// thin cell. Both sides of a face agree. Collective.
std::vector<FaceWeights> weigh_thin_cells(const Mesh& mesh, const std::vector<Neighbours>& neighbours,
                                          const Communicator& ranks);

}  // namespace yoke::mesh
