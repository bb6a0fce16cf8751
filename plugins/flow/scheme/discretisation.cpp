#include "scheme/discretisation.hpp"

#include <algorithm>

#include "element/numbering.hpp"
#include "scheme/metrics.hpp"

namespace yoke::flow {

std::size_t Discretisation::device_bytes(std::size_t real_bytes) const {
  const std::size_t elements = part.elements.size();
  const std::size_t curved_elements = std::count_if(curved.begin(), curved.end(), [](int place) { return place >= 0; });
  const std::size_t points = power(flow.line.points, flow.dim);
  const std::size_t variables = flow.dim + 2;
  const std::size_t registers = flow.tableau.registers + (flow.source ? 1 : 0);
  const std::size_t reals =
      registers * elements * variables * points + faces.slots * variables * power(flow.line.points, flow.dim - 1) +
      elements * metric_size(flow.dim) + curved_elements * CurvedLayout{flow.dim, flow.line.points}.size();
  const std::size_t corner_bytes = sizeof(double) * flow.dim << flow.dim;
  return reals * real_bytes + elements * (corner_bytes + sizeof(int)) + 2 * faces.own.size() * sizeof(Link) +
         faces.boundary_faces.size() * sizeof(BoundaryFace);
}

}  // namespace yoke::flow
