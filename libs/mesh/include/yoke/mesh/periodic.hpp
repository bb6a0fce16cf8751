#pragma once

#include <yoke/mesh/topology.hpp>

namespace yoke::mesh {

/// Joins the open faces that the mesh's periodic links, or group names such as periodic_0_l and periodic_0_r, make
/// copies of each other. Faces that have a boundary condition are left alone. Nodes move, by no more than the tolerance
/// of the match, so that the two sides agree to round-off.
void join_periodic_faces(Mesh& mesh, Topology& topology);

}  // namespace yoke::mesh
