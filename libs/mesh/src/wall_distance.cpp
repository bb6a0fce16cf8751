#include <algorithm>
#include <yoke/mesh/periodic_motions.hpp>
#include <yoke/mesh/wall_distance.hpp>

#include "curved_face.hpp"
#include "rendezvous.hpp"

namespace yoke::mesh {
namespace {

/// The motions to all the copies of a mesh that touch it, also at an edge or a corner.
std::vector<Motion> motions_to_neighbours(const std::vector<Motion>& across_sides) {
  std::vector<Motion> motions = {Motion()};
  for (const Motion& across : across_sides) {
    for (std::size_t k = 0, count = motions.size(); k < count; ++k) {
      const Motion both = motions[k].then(across);
      const auto is_same = [&](const Motion& known) {
        return known.turn.is_near(both.turn, 1e-6) &&
               length(known.shift - both.shift) <= 1e-6 * (length(across.shift) + length(motions[k].shift));
      };
      if (std::none_of(motions.begin(), motions.end(), is_same)) motions.push_back(both);
    }
  }
  motions.erase(motions.begin());
  return motions;
}

}  // namespace

class WallDistance::Walls {
 public:
  Walls(const Partition& part, const std::vector<int>& boundaries, const Communicator& ranks)
      : motions_(motions_to_neighbours(periodic_motions(part, ranks))), tree_(gather_faces(part, boundaries, ranks)) {}

  /// `nearest` is a face to try first, and becomes the nearest.
  double distance_to(Point point, int& nearest) const {
    if (faces_.empty()) return WallDistance::without_walls;
    double reach = faces_[nearest].distance_to(point, nodes_.data(), HUGE_VAL);
    search(point, nearest, reach, nearest);
    // In a row of staggered blades, the nearest may be several periods away.
    for (bool has_moved = true; std::exchange(has_moved, false);) {
      const Point start = point;
      for (const Motion& motion : motions_) {
        constexpr double clearly = 1 - 1e-12;
        double shorter = clearly * reach;
        int face = -1;
        search(motion(start), -1, shorter, face);
        if (face < 0) continue;
        std::tie(point, reach, has_moved) = std::tuple(motion(start), shorter, true);
      }
    }
    return reach;
  }

 private:
  std::vector<BoundingBox> gather_faces(const Partition& part, const std::vector<int>& boundaries,
                                        const Communicator& ranks) {
    for (int element = 0; element < static_cast<int>(part.elements.size()); ++element) {
      const Element& own = part.elements[element];
      for (int face = 0; face < static_cast<int>(info(own.shape).faces.size()); ++face) {
        if (std::count(boundaries.begin(), boundaries.end(), own.neighbours[face].boundary) > 0)
          faces_.push_back(CurvedFace::of(part, facet_of(own, face), element, face, nodes_));
      }
    }
    const std::int64_t first_node = ranks.place(static_cast<std::int64_t>(nodes_.size())).first;
    for (CurvedFace& face : faces_) face.first += first_node;
    nodes_ = gather_on_all(ranks, std::move(nodes_));
    faces_ = gather_on_all(ranks, std::move(faces_));
    std::vector<BoundingBox> boxes(faces_.size());
    std::transform(faces_.begin(), faces_.end(), boxes.begin(), [](const CurvedFace& face) { return face.box(); });
    return boxes;
  }

  /// Shortens `reach` to the distance of any face but `known` that is nearer, and then sets `nearest`.
  void search(const Point& point, int known, double& reach, int& nearest) const {
    tree_.visit_near(point, reach, [&](int face, const BoundingBox&) {
      if (face == known) return;
      const double distance = faces_[face].distance_to(point, nodes_.data(), reach);
      if (distance < reach) std::tie(reach, nearest) = std::pair(distance, face);
    });
  }

  std::vector<CurvedFace> faces_;
  std::vector<Point> nodes_;
  std::vector<Motion> motions_;
  BoxTree tree_;
};

WallDistance::WallDistance(const Partition& part, const std::vector<int>& boundaries, const Communicator& ranks)
    : walls_(std::make_shared<Walls>(part, boundaries, ranks)) {}

std::vector<double> WallDistance::at(const std::vector<Point>& points) const {
  constexpr std::size_t run = 512;
  std::vector<double> distances(points.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t first = 0; first < points.size(); first += run) {
    int nearest = 0;
    for (std::size_t k = first; k < std::min(first + run, points.size()); ++k)
      distances[k] = walls_->distance_to(points[k], nearest);
  }
  return distances;
}

}  // namespace yoke::mesh
