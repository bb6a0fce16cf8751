#pragma once

#include <yoke/communicator.hpp>

#include "mesh/part.hpp"

namespace yoke::flow {

/// What rank 0 holds during set-up. It is empty on the others.
struct WholeMesh {
  Mesh mesh;
  std::vector<Neighbours> neighbours;
  std::vector<int> owners;
};

/// Sends each rank its elements, one rank at a time. Collective.
/// With `periodic_through_mpi`, a rank exchanges with itself over its periodic faces.
MeshPart distribute(const WholeMesh& whole, int dim, const Communicator& ranks, bool periodic_through_mpi);

}  // namespace yoke::flow
