#include "scheme/discretisation.hpp"

#include <algorithm>
#include <yoke/memory.hpp>

#include "general/sheet_layout.hpp"

namespace yoke::flow {

int Discretisation::block_of(int element) const {
  int block = 0;
  while (element >= blocks[block].first + blocks[block].count) ++block;
  return block;
}

std::size_t Discretisation::device_bytes(std::size_t real_bytes) const {
  const std::size_t variables = flow.dim + 2;
  const std::size_t registers = flow.tableau.registers + (flow.source ? 1 : 0);
  std::size_t reals = faces.slots * variables * slot_points + faces.mailboxes;
  std::size_t bytes = 2 * (faces.own.size() * sizeof(Link) + faces.inboxes.size() * sizeof(int)) +
                      faces.boundary_faces.size() * sizeof(BoundaryFace);
  const auto is_extension = [](const Boundary& boundary) { return boundary.type == BoundaryType::Extension; };
  if (std::any_of(flow.boundaries.begin(), flow.boundaries.end(), is_extension))
    bytes += faces.boundary_faces.size() * slot_points * (2 * variables + 1) * sizeof(double);
  for (const Block& block : blocks) {
    const std::size_t points = block.reference.point_count();
    reals += block.count * (registers * variables * points + metric_size(flow.dim) + (flow.filter ? 1 : 0)) +
             static_cast<std::size_t>(block.curved_count) * block.layout.size();
    // The tuner's trials take as much again as the sheet.
    if (!block.fused) reals += 2 * sheet_entries(block, flow.physics.viscous, is_gpu_build());
    bytes += block.count * (sizeof(double) * (flow.dim * info(block.shape).corners.size() + 1) + 2 * sizeof(int)) +
             block.bulged_count * (points + block.reference.face_rows()) * flow.dim * sizeof(double);
  }
  return reals * real_bytes + bytes;
}

}  // namespace yoke::flow
