#include "monitors/probe_sites.hpp"

#include <algorithm>
#include <cmath>

namespace yoke::flow {
namespace {

bool is_near(const Element& element, int dim, const Point& point) {
  const auto* const end = element.corners.begin() + info(element.shape).corners.size();
  double size = 0;
  for (const auto* corner = element.corners.begin(); corner != end; ++corner)
    size = std::max(size, length(*corner - element.corners[0]));
  const double margin = (element.bulge < 0 ? 1e-6 : 0.5) * size;
  for (int axis = 0; axis < dim; ++axis) {
    const auto [lowest, highest] = std::minmax_element(
        element.corners.begin(), end, [&](const Point& a, const Point& b) { return a[axis] < b[axis]; });
    if (point[axis] < (*lowest)[axis] - margin || point[axis] > (*highest)[axis] + margin) return false;
  }
  return true;
}

}  // namespace

std::vector<ProbeSite> locate_probes(const Case& flow, const MeshPart& part, const Communicator& ranks) {
  std::vector<ProbeSite> sites;
  for (int probe = 0; probe < static_cast<int>(flow.probes.points.size()); ++probe) {
    const Point& point = flow.probes.points[probe];
    ProbeSite site{probe, -1, {}};
    double first_cell = HUGE_VAL;
    for (int index = 0; index < static_cast<int>(part.elements.size()); ++index) {
      const Element& element = part.elements[index];
      if (element.cell > first_cell || !is_near(element, part.dim, point)) continue;
      const auto reference = part.map(index).locate(point);
      if (!reference) continue;
      first_cell = element.cell;
      site = {probe, index, *reference};
    }
    const double first_on_any_rank = ranks.min(first_cell);
    if (std::isinf(first_on_any_rank)) {
      flow.probes.entries[probe].fail(format_point(point, part.dim) + " is outside the mesh",
                                      "Move it into the domain.");
    }
    if (first_cell == first_on_any_rank) sites.push_back(site);
  }
  return sites;
}

}  // namespace yoke::flow
