#include "monitors/probe_sites.hpp"

#include <algorithm>
#include <climits>
#include <functional>

namespace yoke::flow {
namespace {

struct BoundingBox {
  Point lowest;
  Point highest;

  bool holds(const Point& point) const {
    return std::equal(lowest.begin(), lowest.end(), point.begin(), std::less_equal()) &&
           std::equal(point.begin(), point.end(), highest.begin(), std::less_equal());
  }
};

BoundingBox bounding_box(const MeshPart& part, const Element& element) {
  BoundingBox box{element.corners[0], element.corners[0]};
  for (std::size_t corner = 1; corner < info(element.shape).corners.size(); ++corner) {
    for (int axis = 0; axis < part.dim; ++axis) {
      box.lowest[axis] = std::min(box.lowest[axis], element.corners[corner][axis]);
      box.highest[axis] = std::max(box.highest[axis], element.corners[corner][axis]);
    }
  }
  double margin = 1e-6 * length(box.highest - box.lowest);
  const std::size_t nodes = element.bulge < 0 ? 0 : lattice(element.shape, part.geometric_order).size();
  // Between its nodes, a bulge may reach further than at any of them.
  for (std::size_t node = 0; node < nodes; ++node)
    margin = std::max(margin, 3 * length(part.bulges[element.bulge + node]));
  const Point room = {{margin, margin, margin}};
  return {box.lowest - room, box.highest + room};
}

}  // namespace

std::vector<ProbeSite> locate_probes(const Case& flow, const MeshPart& part, const Communicator& ranks) {
  if (flow.probes.points.empty()) return {};
  std::vector<BoundingBox> boxes(part.elements.size());
  std::transform(part.elements.begin(), part.elements.end(), boxes.begin(),
                 [&](const Element& element) { return bounding_box(part, element); });
  const auto count = static_cast<int>(flow.probes.points.size());
  std::vector<ProbeSite> found(count);
  std::vector<int> own_cells(count, INT_MAX);
  for (int probe = 0; probe < count; ++probe) {
    for (int index = 0; index < static_cast<int>(part.elements.size()); ++index) {
      if (part.elements[index].cell > own_cells[probe] || !boxes[index].holds(flow.probes.points[probe])) continue;
      const auto reference = part.map(index).locate(flow.probes.points[probe]);
      if (!reference) continue;
      own_cells[probe] = part.elements[index].cell;
      found[probe] = {probe, index, *reference};
    }
  }
  std::vector<int> first_cells = own_cells;
  if (ranks.size() > 1) MPI_Allreduce(MPI_IN_PLACE, first_cells.data(), count, MPI_INT, MPI_MIN, ranks.handle());
  std::vector<ProbeSite> sites;
  for (int probe = 0; probe < count; ++probe) {
    if (first_cells[probe] == INT_MAX) {
      flow.probes.entries[probe].fail(format_point(flow.probes.points[probe], part.dim) + " is outside the mesh",
                                      "Move it into the domain.");
    }
    if (own_cells[probe] == first_cells[probe]) sites.push_back(found[probe]);
  }
  return sites;
}

}  // namespace yoke::flow
