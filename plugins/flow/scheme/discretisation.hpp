#pragma once

#include "scheme/block.hpp"
#include "scheme/face_layout.hpp"

namespace yoke::flow {

/// A case on one rank's part of the mesh, ready for the device.
struct Discretisation {
  Case flow;
  MeshPart part;
  int slot_points = 0;  ///< Room for the largest face on any rank.
  std::vector<Block> blocks;
  FaceLayout faces;
  std::vector<double> shape_counts;  ///< Over all ranks.

  int block_of(int element) const;
  /// What the device will hold, with numbers of `real_bytes` each.
  std::size_t device_bytes(std::size_t real_bytes) const;
};

}  // namespace yoke::flow
