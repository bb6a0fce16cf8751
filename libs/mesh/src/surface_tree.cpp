#include "surface_tree.hpp"

#include <numeric>

namespace yoke::mesh {

SurfaceTree::SurfaceTree(const std::vector<OrientedBox>& boxes) : leaves_(boxes.size()) {
  if (boxes.empty()) return;
  std::vector<int> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  nodes_.resize(1);
  grow(0, 0, order.begin(), order.end(), boxes);
}

void SurfaceTree::grow(int node, int parent, Iterator first, Iterator last, const std::vector<OrientedBox>& boxes) {
  const Iterator middle = first + (last - first) / 2;
  const OrientedBox& typical = boxes[*middle];
  nodes_[node] = {typical, *middle, 0, parent};
  leaves_[*middle] = node;
  if (last - first == 1) return;
  Point normal{};
  std::vector<Point> corners, centres;
  for (auto piece = first; piece != last; ++piece) {
    // The two sides of a thin wing have opposite normals, and share a thin box.
    const Point& own = boxes[*piece].axes[2];
    normal = normal + std::copysign(1.0, inner(own, typical.axes[2])) * own;
    boxes[*piece].add_corners(corners);
    centres.push_back(boxes[*piece].centre);
  }
  const std::array<Point, 3> axes = OrientedBox::axes_from(typical.axes[0], unit(normal));
  const Point spread = OrientedBox::around(centres, axes).half_sides;
  const Point& across = axes[std::max_element(spread.begin(), spread.end()) - spread.begin()];
  const auto halves = static_cast<int>(nodes_.size());
  nodes_[node] = {OrientedBox::around(corners, axes), -1, halves, parent};
  std::nth_element(first, middle, last,
                   [&](int a, int b) { return inner(boxes[a].centre, across) < inner(boxes[b].centre, across); });
  nodes_.resize(halves + 2);
  grow(halves, node, first, middle, boxes);
  grow(halves + 1, node, middle, last, boxes);
}

}  // namespace yoke::mesh
