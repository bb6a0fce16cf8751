#include <algorithm>
#include <yoke/mesh/periodic_motions.hpp>
#include <yoke/mesh/wall_distance.hpp>

#include "curved_face.hpp"
#include "rendezvous.hpp"
#include "surface_tree.hpp"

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

  struct Foot {
    int face = 0;
    std::array<double, 2> place = {-0.5, 0};
  };

  /// `nearest` is a place to try first, and becomes the nearest.
  double distance_to(Point point, Foot& nearest) const {
    if (faces_.empty()) return WallDistance::without_walls;
    double square = faces_[nearest.face].squared_distance_to(point, coefficients_.data(), nearest.place);
    search(point, nearest.face, square, nearest);
    // In a row of staggered blades, the nearest may be several periods away.
    for (bool has_moved = true; std::exchange(has_moved, false);) {
      const Point start = point;
      for (const Motion& motion : motions_) {
        constexpr double clearly = 1 - 1e-10;
        double less = clearly * square;
        Foot image{-1};
        search(motion(start), -1, less, image);
        if (image.face < 0) continue;
        std::tie(point, square, has_moved) = std::tuple(motion(start), less, true);
      }
    }
    return std::sqrt(square);
  }

 private:
  std::vector<OrientedBox> gather_faces(const Partition& part, const std::vector<int>& boundaries,
                                        const Communicator& ranks) {
    for (int element = 0; element < static_cast<int>(part.elements.size()); ++element) {
      const Element& own = part.elements[element];
      for (int face = 0; face < static_cast<int>(info(own.shape).faces.size()); ++face) {
        if (std::count(boundaries.begin(), boundaries.end(), own.neighbours[face].boundary) > 0)
          faces_.push_back(CurvedFace::of(part, element, face, coefficients_));
      }
    }
    const std::int64_t first = ranks.place(static_cast<std::int64_t>(coefficients_.size())).first;
    for (CurvedFace& face : faces_) face.first += first;
    coefficients_ = gather_on_all(ranks, std::move(coefficients_));
    faces_ = gather_on_all(ranks, std::move(faces_));
    std::vector<OrientedBox> boxes(faces_.size());
    std::transform(faces_.begin(), faces_.end(), boxes.begin(), [](const CurvedFace& face) { return face.box; });
    return boxes;
  }

  /// Lowers `square` to the squared distance of any face but `known` that is nearer, and then sets `nearest`.
  void search(const Point& point, int known, double& square, Foot& nearest) const {
    const auto visit = [&](int face) {
      Foot foot{face, faces_[face].middle()};
      const double own = faces_[face].squared_distance_to(point, coefficients_.data(), foot.place);
      if (own < square) std::tie(square, nearest) = std::pair(own, foot);
    };
    if (known < 0) return tree_.visit_near(point, square, visit);
    tree_.visit_others(known, point, square, visit);
  }

  std::vector<CurvedFace> faces_;
  std::vector<Point> coefficients_;
  std::vector<Motion> motions_;
  SurfaceTree tree_;
};

WallDistance::WallDistance(const Partition& part, const std::vector<int>& boundaries, const Communicator& ranks)
    : walls_(std::make_shared<Walls>(part, boundaries, ranks)) {}

std::vector<double> WallDistance::at(const std::vector<Point>& points) const {
  constexpr std::size_t run = 512;
  std::vector<double> distances(points.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t first = 0; first < points.size(); first += run) {
    Walls::Foot nearest;
    for (std::size_t k = first; k < std::min(first + run, points.size()); ++k)
      distances[k] = walls_->distance_to(points[k], nearest);
  }
  return distances;
}

}  // namespace yoke::mesh
