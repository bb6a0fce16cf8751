#include <algorithm>
#include <cmath>
#include <functional>
#include <yoke/mesh/search.hpp>

namespace yoke::mesh {

double BoundingBox::distance_to(const Point& point) const {
  Point gap{};
  for (int axis = 0; axis < 3; ++axis) gap[axis] = point[axis] - std::clamp(point[axis], lowest[axis], highest[axis]);
  return length(gap);
}

bool BoundingBox::holds(const Point& point) const {
  return std::equal(lowest.begin(), lowest.end(), point.begin(), std::less_equal()) &&
         std::equal(point.begin(), point.end(), highest.begin(), std::less_equal());
}

BoundingBox bounding_box(const Partition& part, const Element& element) {
  BoundingBox box{element.corners[0], element.corners[0]};
  for (std::size_t corner = 1; corner < info(element.shape).corners.size(); ++corner) {
    for (int axis = 0; axis < part.dim; ++axis) {
      box.lowest[axis] = std::min(box.lowest[axis], element.corners[corner][axis]);
      box.highest[axis] = std::max(box.highest[axis], element.corners[corner][axis]);
    }
  }
  double reach = 1e-6 * length(box.highest - box.lowest);
  const std::size_t nodes = element.first_offset < 0 ? 0 : lattice(element.shape, part.geometric_order).size();
  // Between its nodes, an element may reach further than at any of them.
  for (std::size_t node = 0; node < nodes; ++node)
    reach = std::max(reach, 3 * length(part.node_offsets[element.first_offset + node]));
  const Point room = {{reach, reach, reach}};
  return {box.lowest - room, box.highest + room};
}

ElementSearch::ElementSearch(const Partition& part) : part_(part) {
  std::vector<Node> leaves;
  leaves.reserve(part.elements.size());
  for (const Element& element : part.elements)
    leaves.push_back({bounding_box(part, element), static_cast<int>(leaves.size()), 0});
  nodes_.reserve(2 * leaves.size());
  grow(leaves.begin(), leaves.end());
}

void ElementSearch::grow(Iterator first_leaf, Iterator last_leaf) {
  const std::size_t root = nodes_.size();
  nodes_.push_back(*first_leaf);
  if (last_leaf - first_leaf == 1) return;
  BoundingBox box = first_leaf->box;
  for (auto leaf = first_leaf; leaf != last_leaf; ++leaf) {
    for (int axis = 0; axis < 3; ++axis) {
      box.lowest[axis] = std::min(box.lowest[axis], leaf->box.lowest[axis]);
      box.highest[axis] = std::max(box.highest[axis], leaf->box.highest[axis]);
    }
  }
  const Point size = box.highest - box.lowest;
  const auto axis = static_cast<int>(std::max_element(size.begin(), size.end()) - size.begin());
  const auto middle = first_leaf + (last_leaf - first_leaf) / 2;
  std::nth_element(first_leaf, middle, last_leaf, [&](const Node& a, const Node& b) {
    return a.box.lowest[axis] + a.box.highest[axis] < b.box.lowest[axis] + b.box.highest[axis];
  });
  grow(first_leaf, middle);
  nodes_[root] = {box, -1, static_cast<int>(nodes_.size())};
  grow(middle, last_leaf);
}

template <class Visit>
void ElementSearch::visit_near(int node, const Point& point, const double& reach, const Visit& visit) const {
  if (nodes_[node].box.distance_to(point) > reach) return;
  if (nodes_[node].element >= 0) return visit(nodes_[node]);
  int nearer = node + 1;
  int farther = nodes_[node].second;
  if (nodes_[farther].box.distance_to(point) < nodes_[nearer].box.distance_to(point)) std::swap(nearer, farther);
  visit_near(nearer, point, reach, visit);
  visit_near(farther, point, reach, visit);
}

std::optional<PlaceInMesh> ElementSearch::find(const Point& point) const {
  // A miss costs as much as a hit, so the likeliest go first.
  std::vector<std::pair<double, int>> candidates;
  visit_near(0, point, 0, [&](const Node& leaf) {
    candidates.emplace_back(length(point - 0.5 * (leaf.box.lowest + leaf.box.highest)), leaf.element);
  });
  std::sort(candidates.begin(), candidates.end());
  for (const auto& [distance, element] : candidates) {
    if (const auto reference = part_.map(element).locate(point)) return PlaceInMesh{element, *reference};
  }
  return std::nullopt;
}

PlaceInMesh ElementSearch::nearest(const Point& point) const {
  PlaceInMesh best{};
  double reach = HUGE_VAL;
  visit_near(0, point, reach, [&](const Node& leaf) {
    const ElementMap map = part_.map(leaf.element);
    const Point reference = map.approach(point).reference;
    const double distance = length(map.position(reference) - point);
    if (distance >= reach) return;
    reach = distance;
    best = {leaf.element, reference};
  });
  return best;
}

}  // namespace yoke::mesh
