#pragma once

#include <map>
#include <yoke/fr_solver/deck/definition.hpp>
#include <yoke/mesh/wall_distance.hpp>

namespace yoke::fr {

/// By the key of the fixed field.
using WallDistances = std::map<std::string, mesh::WallDistance>;

/// Gathers the walls for each of the system's fixed fields that is the distance to them. Collective.
WallDistances find_walls(const SolverDefinition& definition, const Value& options, const mesh::Partition& part,
                         const Communicator& ranks);

}  // namespace yoke::fr
