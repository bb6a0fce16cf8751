#include <algorithm>
#include <cmath>
#include <yoke/fr/sampling/locate.hpp>

namespace yoke::fr {

BoundingBox extent_of(const Partition& part, const Communicator& ranks) {
  std::vector<double> least(6, HUGE_VAL);
  for (const ElementBlock& block : part.blocks) {
    const TabulatedPoints nodes(block.shape, part.geometric_order, lattice_points(block.shape, part.geometric_order));
    for (int element = block.first; element < block.first + block.count; ++element) {
      const ElementMap map = part.map(element);
      for (int node = 0; node < nodes.size(); ++node) {
        const Point position = map.position(nodes, node);
        for (int axis = 0; axis < 3; ++axis) {
          least[axis] = std::min(least[axis], position[axis]);
          least[3 + axis] = std::min(least[3 + axis], -position[axis]);
        }
      }
    }
  }
  ranks.min(least);
  return {{{least[0], least[1], least[2]}}, {{-least[3], -least[4], -least[5]}}};
}

LocatedPoints locate_points(const std::vector<Point>& points, const Discretisation& scheme, const Communicator& ranks) {
  struct Find {
    int element;
    Point reference;
  };
  const Partition& part = scheme.part;
  std::vector<Find> finds(points.size());
  std::vector<double> own_cells(points.size(), HUGE_VAL);
  for (int element = 0; element < static_cast<int>(part.elements.size()); ++element) {
    const BoundingBox box = bounding_box(part, part.elements[element]);
    for (std::size_t point = 0; point < points.size(); ++point) {
      if (!box.holds(points[point]) || part.elements[element].cell > own_cells[point]) continue;
      const auto reference = part.map(element).locate(points[point]);
      if (!reference) continue;
      own_cells[point] = part.elements[element].cell;
      finds[point] = {element, *reference};
    }
  }
  std::vector<double> first_cells = own_cells;
  ranks.min(first_cells);
  LocatedPoints located{SamplePoints(scheme), {}, {}};
  for (std::size_t point = 0; point < points.size(); ++point) {
    located.inside.push_back(std::isfinite(first_cells[point]));
    if (!located.inside.back() || own_cells[point] != first_cells[point]) continue;
    const Find& find = finds[point];
    located.samples.visit(find.element, located.samples.add_pattern(scheme.block_of(find.element), {find.reference}));
    located.owned.push_back(static_cast<int>(point));
  }
  return located;
}

}  // namespace yoke::fr
