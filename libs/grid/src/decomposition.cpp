#include <algorithm>
#include <cmath>
#include <yoke/grid/decomposition.hpp>

namespace yoke::grid {
namespace {

/// The cells of the largest block, and those that it exchanges. A face across x costs more, since it is strided.
double cost_of(const Box& box, const Index& parts) {
  Point extent;
  for (int axis = 0; axis < 3; ++axis) extent[axis] = std::ceil(static_cast<double>(box.cells[axis]) / parts[axis]);
  const double volume = extent[0] * extent[1] * extent[2];
  const Point face_cost = {0.75, 0.5, 0.499};
  double cost = volume;
  for (int axis = 0; axis < 3; ++axis) cost += parts[axis] > 1 ? face_cost[axis] * volume / extent[axis] : 0;
  return cost;
}

}  // namespace

Decomposition::Decomposition(const Box& box, int ranks) : box_(box) {
  for (int x = 1; x <= std::min(ranks, box.cells[0]); ++x) {
    for (int y = 1; y <= std::min(ranks / x, box.cells[1]); ++y) {
      const Index parts = {x, y, std::min(ranks / x / y, box.cells[2])};
      if (cost_of(box, parts) < cost_of(box, parts_)) parts_ = parts;
    }
  }
}

Block Decomposition::block_of(int rank) const {
  Block block;
  for (int axis = 0; axis < 3 && rank < used_ranks(); ++axis) {
    block.first[axis] = first_cell(axis, place_of(rank)[axis]);
    block.end[axis] = first_cell(axis, place_of(rank)[axis] + 1);
  }
  return block;
}

}  // namespace yoke::grid
