#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

struct DistributionSettings {
  int order = 1;  ///< An element is refused if it is inverted at a corner, or at a solution point of this order.
  bool periodic_through_mpi = false;  ///< Makes a rank exchange with itself over its periodic faces.
};

/// Checks and connects rank 0's mesh, partitions it, and gives each rank its elements. The other ranks pass an empty
/// mesh. `boundaries` names the groups of faces that are not joined to others. Collective.
Partition distribute(Mesh mesh, const std::vector<std::string>& boundaries, const Communicator& ranks,
                     const DistributionSettings& settings = {});

/// The same in two steps, for a caller that explains a BoundaryError in its own way. This one is for rank 0 alone.
struct DividedMesh {
  Mesh mesh;
  std::vector<Neighbours> neighbours;
  std::vector<int> owners;
};
DividedMesh divide(Mesh mesh, const std::vector<std::string>& boundaries, int ranks, int order);
/// Sends each rank its elements, one rank at a time. Collective.
Partition send_out(const DividedMesh& whole, const Communicator& ranks, bool periodic_through_mpi);

}  // namespace yoke::mesh
