#pragma once

#include <yoke/device.hpp>
#include <yoke/grid/decomposition.hpp>
#include <yoke/grid/storage.hpp>

namespace yoke::grid {

/// A block of values in an array.
struct Strided {
  std::int64_t start;
  std::int64_t x, y, z;
};

/// One component of a field from a cell on, in the given direction along each axis.
inline Strided in_field(const Storage& field, const Index& cell, int component, const Index& step = {1, 1, 1}) {
  return {field.offset(cell[0], cell[1], cell[2], component), step[0], step[1] * field.stride_y,
          step[2] * field.stride_z};
}

/// A block's values one after another, or `apart` entries from each other.
inline Strided packed(std::int64_t start, const Block& block, std::int64_t apart = 1) {
  return {start, apart, apart * block.extent(0), apart * block.extent(0) * block.extent(1)};
}

/// Copies many blocks of values in one kernel.
class CopyPlan {
 public:
  /// Up to a team's worth of one block.
  struct Piece {
    Strided from;
    Strided to;
    unsigned columns;
    unsigned rows;
    unsigned planes;
    int sign;
  };

  void add(const Block& block, const Strided& from, const Strided& to, int sign = 1);
  /// A block of a field, to an array from `start` on that has each cell's components together.
  void add_interleaved(const Block& block, const Storage& field, std::int64_t start);
  std::size_t device_bytes() const;
  /// Only now are the blocks cut into pieces, so that a grid which is too large is refused at once.
  void set_up();
  /// Queues the copies. Each array is of floats if it is single, and else of doubles.
  void run(const char* label, const void* from, bool from_is_single, void* to, bool to_is_single) const;

 private:
  struct Copy {
    Block block;
    Strided from;
    Strided to;
    int sign;
  };

  std::vector<Copy> copies_;
  DeviceArray<Piece> pieces_;
};

}  // namespace yoke::grid
