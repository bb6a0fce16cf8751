#pragma once

#include <memory>
#include <yoke/communicator.hpp>
#include <yoke/mesh/partition.hpp>

namespace yoke::mesh {

/// The distance to some of a mesh's boundaries, as curved as its elements make them, and to their periodic images.
/// Every rank keeps all of their faces, which are few beside the elements.
class WallDistance {
 public:
  /// Far in any units, and yet its square is finite in single precision.
  static constexpr double without_walls = 1e15;

  /// A boundary is given by its place among the names that `distribute` got. Collective.
  WallDistance(const Partition& part, const std::vector<int>& boundaries, const Communicator& ranks);

  /// It is fastest if each point lies near the one before.
  std::vector<double> at(const std::vector<Point>& points) const;

 private:
  class Walls;
  std::shared_ptr<const Walls> walls_;
};

}  // namespace yoke::mesh
