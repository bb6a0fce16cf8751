#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/topology.hpp>

// Both are collective.
namespace yoke::mesh {

/// Joins each face that exactly two cells share and agree on, whichever ranks hold them. It leaves all others open.
std::vector<Neighbours> join_inner_faces(const Mesh& mesh, const Communicator& ranks);

/// What `connect` gives for the whole mesh, and the same errors.
std::vector<Neighbours> connect_slices(Mesh& mesh, const std::vector<std::string>& boundaries,
                                       const Communicator& ranks);

}  // namespace yoke::mesh
