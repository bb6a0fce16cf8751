#pragma once

#include <yoke/communicator.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

/// Takes one periodic side of a mesh to its partner: a turn about the origin, and then a shift.
struct Motion {
  Rotation turn;
  Point shift = {};

  Point operator()(const Point& point) const { return turn(point) + shift; }
  bool turns() const { return !turn.is_near(Rotation(), 1e-6); }
  /// This, and then another.
  Motion then(const Motion& next) const;
};

/// The motions between a mesh's periodic faces, both ways. Each is there once. Collective.
std::vector<Motion> periodic_motions(const Partition& part, const Communicator& ranks);

}  // namespace yoke::mesh
