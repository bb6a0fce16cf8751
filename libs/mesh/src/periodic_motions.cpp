#include <algorithm>
#include <map>
#include <yoke/mesh/periodic_motions.hpp>

#include "rendezvous.hpp"

namespace yoke::mesh {
namespace {

/// One side of a periodic face.
struct PeriodicSide {
  std::int64_t key, key_across;
  Point centre;
  double tolerance;
  int rotation;
};

std::vector<PeriodicSide> periodic_sides(const Partition& part) {
  std::vector<PeriodicSide> sides;
  for (const Element& element : part.elements) {
    for (int face = 0; face < static_cast<int>(info(element.shape).faces.size()); ++face) {
      const Neighbour& other = element.neighbours[face];
      if (!other.is_periodic || other.cell < 0) continue;
      const std::vector<int>& corners = info(element.shape).faces[face].corners;
      Point sum{};
      for (const int corner : corners) sum = sum + element.corners[corner];
      sides.push_back({8 * element.cell + face, 8 * other.cell + other.face,
                       1.0 / static_cast<double>(corners.size()) * sum,
                       1e-4 * length(element.corners[corners[1]] - element.corners[corners[0]]), other.rotation});
    }
  }
  return sides;
}

}  // namespace

Motion Motion::then(const Motion& next) const {
  Motion both{next.turn, next(shift)};
  const Rotation back = turn.inverse();
  for (Point& row : both.turn.rows) row = back(row);
  return both;
}

std::vector<Motion> periodic_motions(const Partition& part, const Communicator& ranks) {
  std::map<std::int64_t, PeriodicSide> sides;
  for (const PeriodicSide& side : gather_on_all(ranks, periodic_sides(part))) sides.emplace(side.key, side);
  std::vector<Motion> motions;
  for (const auto& entry : sides) {
    const PeriodicSide& side = entry.second;
    const Point to = sides.at(side.key_across).centre;
    const Rotation turn = side.rotation > 0 ? part.rotations[side.rotation - 1] : Rotation();
    const auto does_it = [&](const Motion& known) {
      const double miss = length(known(side.centre) - to);
      return known.turn.is_near(turn, 1e-9) && miss <= side.tolerance + 1e-6 * length(to - side.centre);
    };
    // Two sides that lie on each other close a ring, and need no motion.
    if (!does_it(Motion()) && std::none_of(motions.begin(), motions.end(), does_it))
      motions.push_back({turn, to - turn(side.centre)});
  }
  return motions;
}

}  // namespace yoke::mesh
