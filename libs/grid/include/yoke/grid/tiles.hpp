#pragma once

#include <yoke/grid/decomposition.hpp>
#include <yoke/host_device.hpp>

namespace yoke::grid {

/// Shares a block out among a GPU's teams. A team takes a tile of 32 x 4 x 4 cells, or a flatter one of a flatter
/// block, so that most neighbours of a cell come from the team's own cache. A thread walks along y.
class Tiles {
 public:
  static constexpr int threads = 128;

  explicit Tiles(const Block& block) {
    // A smaller block needs a thread for each cell to fill the device.
    walk_ = block.count() >= (1 << 20) && block.extent(1) >= 4 ? 4 : 1;
    const Index walks = {block.extent(0), (block.extent(1) + walk_ - 1) / walk_, block.extent(2)};
    int spare_bits = 7;
    const auto widen = [&](int axis, int most_bits) {
      for (; spare_bits > 0 && bits_[axis] < most_bits && 1 << bits_[axis] < walks[axis]; --spare_bits) ++bits_[axis];
    };
    widen(0, 5);
    widen(2, 2);
    for (int axis = 0; axis < 3; ++axis) widen(axis, 7);
    bits_[2] += spare_bits;
    for (int axis = 0; axis < 3; ++axis) {
      first_[axis] = block.first[axis];
      end_[axis] = block.end[axis];
      along_[axis] = (walks[axis] + (1U << bits_[axis]) - 1) >> bits_[axis];
    }
  }

  int count() const { return static_cast<int>(along_[0] * along_[1] * along_[2]); }

  /// Calls `visit(i, j, k)` for one thread's cells.
  template <class Visit>
  YOKE_INLINE void visit_cells(unsigned tile, unsigned thread, const Visit& visit) const {
    const unsigned line = tile / along_[0], plane = line / along_[1];
    const int i = first_[0] + place(0, tile - line * along_[0], thread);
    const int first_j = first_[1] + walk_ * place(1, line - plane * along_[1], thread >> bits_[0]);
    const int k = first_[2] + place(2, plane, thread >> (bits_[0] + bits_[1]));
    if (i >= end_[0] || k >= end_[2]) return;
    const int end_j = first_j + walk_ < end_[1] ? first_j + walk_ : end_[1];
    YOKE_NO_UNROLL for (int j = first_j; j < end_j; ++j) visit(i, j, k);
  }

 private:
  YOKE_INLINE int place(int axis, unsigned tile, unsigned thread) const {
    return static_cast<int>(tile << bits_[axis] | (thread & ((1U << bits_[axis]) - 1)));
  }

  int first_[3];
  int end_[3];
  unsigned along_[3];  ///< Tiles along each axis.
  int bits_[3] = {};   ///< A tile has 2^bits threads along each axis.
  int walk_;
};

}  // namespace yoke::grid
