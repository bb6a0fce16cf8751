#include <algorithm>
#include <functional>
#include <yoke/fr/sampling/locate.hpp>

namespace yoke::fr {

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
