#pragma once

#include <yoke/mesh/periodic_motions.hpp>
#include <yoke/mesh/search.hpp>

namespace yoke::fr {

using namespace mesh;

/// The copies of a periodic mesh fill space, or a ring, or a row. This finds the motions that may take a point back
/// from its copy into the mesh.
class PeriodicImages {
 public:
  PeriodicImages(const Partition& whole, const std::vector<Motion>& motions);

  /// A turn, by its number, and then a shift. It is smaller than a Motion, since each solution point keeps one. The
  /// default leaves a point where it is.
  struct Image {
    int turn = 0;
    Point shift = {};
  };

  /// The nearest to the mesh come first. A mesh that is not periodic has only the default.
  std::vector<Image> of(const Point& point) const;
  Point moved(const Point& point, const Image& image) const { return turns_[image.turn](point) + image.shift; }
  Rotation turn_back(const Image& image) const { return turns_[image.turn].turn.inverse(); }
  /// At most the distance to the mesh.
  double distance_to_box(const Point& point) const { return box_.distance_to(point); }

 private:
  /// A shift, with the coordinate that it raises by 1 and the other periods leave as it is.
  struct Period {
    Point shift;
    Point dual;
    double lowest = HUGE_VAL;  ///< Of that coordinate in the mesh.
    double highest = -HUGE_VAL;
  };

  void add_turns(const Motion& motion);
  void add_period(const Point& shift);

  std::vector<Motion> turns_ = {Motion()};
  std::vector<Period> periods_;
  BoundingBox box_;
};

}  // namespace yoke::fr
