#pragma once

#include <yoke/mesh/mesh.hpp>

namespace yoke::mesh {

/// Makes one node of corners of different zones that coincide. Each zone has the nodes from its start on.
void join_zones(Mesh& mesh, const std::vector<int>& zone_starts);

}  // namespace yoke::mesh
