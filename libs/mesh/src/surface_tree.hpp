#pragma once

#include "oriented_box.hpp"

namespace yoke::mesh {

/// Finds the pieces of a surface that may be nearest to a point. Seen from afar, many pieces are almost equally near,
/// so the boxes of a BoxTree would let hundreds through where these let a few.
class SurfaceTree {
 public:
  /// A piece is known by the place of its box.
  explicit SurfaceTree(const std::vector<OrientedBox>& boxes);

  /// Calls `visit(index)` for those whose squared distance may be below `square`, which the visits may lower.
  template <class Visit>
  void visit_near(const Point& point, const double& square, const Visit& visit) const {
    if (!nodes_.empty() && nodes_[0].box.squared_distance_to(point) < square) descend(0, point, square, visit);
  }
  /// The same for all but a piece that is known to be near. It tries only the branches that leave the path to that.
  template <class Visit>
  void visit_others(int known, const Point& point, const double& square, const Visit& visit) const {
    for (int node = leaves_[known]; node != 0; node = nodes_[node].parent) {
      const int sibling = node % 2 == 1 ? node + 1 : node - 1;
      if (nodes_[sibling].box.squared_distance_to(point) < square) descend(sibling, point, square, visit);
    }
  }

 private:
  /// A node's two halves lie side by side, from `halves` on. A leaf has 0 there, and an index.
  struct Node {
    OrientedBox box;
    int index;
    int halves;
    int parent;
  };
  using Iterator = std::vector<int>::iterator;
  void grow(int node, int parent, Iterator first, Iterator last, const std::vector<OrientedBox>& boxes);

  template <class Visit>
  void descend(int node, const Point& point, const double& square, const Visit& visit) const {
    const int first = nodes_[node].halves;
    if (first == 0) return visit(nodes_[node].index);
    const std::array<double, 2> gaps = {nodes_[first].box.squared_distance_to(point),
                                        nodes_[first + 1].box.squared_distance_to(point)};
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    if (gaps[nearer] < square) descend(first + nearer, point, square, visit);
    if (gaps[1 - nearer] < square) descend(first + 1 - nearer, point, square, visit);
  }

  std::vector<Node> nodes_;
  std::vector<int> leaves_;  ///< The node of each piece.
};

}  // namespace yoke::mesh
