#pragma once

#include <array>
#include <cstdint>

namespace yoke::grid {

/// One number for each of x, y and z. An axis that a grid lacks has one cell.
using Index = std::array<int, 3>;
using Point = std::array<double, 3>;

/// The cells from `first` to before `end`, numbered in the whole grid.
struct Block {
  Index first = {};
  Index end = {};

  int extent(int axis) const { return end[axis] > first[axis] ? end[axis] - first[axis] : 0; }
  std::int64_t count() const { return std::int64_t{extent(0)} * extent(1) * extent(2); }
};

/// A box of equal cells.
struct Box {
  int dim = 3;
  Index cells = {1, 1, 1};
  Point lower = {0, 0, 0};
  Point upper = {1, 1, 1};
  std::array<bool, 3> periodic = {};

  double spacing(int axis) const { return (upper[axis] - lower[axis]) / cells[axis]; }
  std::int64_t cell_count() const { return Block{{}, cells}.count(); }
};

/// Cuts a box into a block for each rank, so that the largest has the least volume and surface. No block is thinner
/// than a cell: ranks that are left over get an empty one. It does not communicate.
class Decomposition {
 public:
  Decomposition(const Box& box, int ranks);
  /// With this many parts along each axis.
  Decomposition(const Box& box, const Index& parts) : box_(box), parts_(parts) {}

  const Box& box() const { return box_; }
  const Index& parts() const { return parts_; }
  int used_ranks() const { return parts_[0] * parts_[1] * parts_[2]; }
  Block block_of(int rank) const;

  Index place_of(int rank) const {
    return {rank % parts_[0], rank / parts_[0] % parts_[1], rank / parts_[0] / parts_[1]};
  }
  int rank_at(const Index& place) const { return place[0] + parts_[0] * (place[1] + parts_[1] * place[2]); }
  int first_cell(int axis, int part) const {
    return static_cast<int>(std::int64_t{box_.cells[axis]} * part / parts_[axis]);
  }
  int part_with(int axis, int cell) const {
    return static_cast<int>(((cell + std::int64_t{1}) * parts_[axis] - 1) / box_.cells[axis]);
  }

 private:
  Box box_;
  Index parts_ = {1, 1, 1};
};

}  // namespace yoke::grid
