#include "deck/wall_distances.hpp"

namespace yoke::fr {

WallDistances find_walls(const SolverDefinition& definition, const Value& options, const mesh::Partition& part,
                         const Communicator& ranks) {
  const std::vector<Value> entries = options["boundaries"].items();
  std::vector<int> walls;
  for (int boundary = 0; boundary < static_cast<int>(entries.size()); ++boundary) {
    if (!definition.boundary_kind(entries[boundary]["type"].text()).wall_velocity.empty()) walls.push_back(boundary);
  }
  WallDistances distances;
  for (const Variable& variable : definition.system.fixed) {
    if (variable.is_wall_distance) distances.try_emplace(variable.keys[0], part, walls, ranks);
  }
  return distances;
}

}  // namespace yoke::fr
