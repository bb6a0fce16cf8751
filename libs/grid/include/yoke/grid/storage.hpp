#pragma once

#include <cstdint>
#include <yoke/host_device.hpp>

namespace yoke::grid {

/// Where a rank's values of a field are, in any precision. x is the fastest index and the component the slowest.
struct Storage {
  void* data = nullptr;
  std::int64_t size = 0;    ///< In values, with the ghost cells and the padding that aligns the rows.
  std::int64_t origin = 0;  ///< Where the grid's cell (0, 0, 0) would be.
  std::int64_t stride_y = 0;
  std::int64_t stride_z = 0;
  std::int64_t stride_component = 0;
  int components = 1;
  int ghosts = 0;
  bool is_single = false;

  YOKE_INLINE std::int64_t offset(int i, int j, int k, int component) const {
    return origin + i + j * stride_y + k * stride_z + component * stride_component;
  }
  std::size_t value_bytes() const { return is_single ? sizeof(float) : sizeof(double); }
  bool has_shape_of(const Storage& other) const {
    return components == other.components && ghosts == other.ghosts && is_single == other.is_single &&
           size == other.size && origin == other.origin;
  }
};

}  // namespace yoke::grid
