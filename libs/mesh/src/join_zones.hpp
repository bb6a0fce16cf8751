#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/topology.hpp>

namespace yoke::mesh {

/// Merges the corners of different zones that coincide. `zone_starts` has the number of each zone's first node, and
/// `neighbours` the faces that are joined within the zones. Collective.
void join_zones(Mesh& mesh, const std::vector<Neighbours>& neighbours, const std::vector<std::int64_t>& zone_starts,
                const Communicator& ranks);

}  // namespace yoke::mesh
