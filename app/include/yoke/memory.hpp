#pragma once

#include <cstddef>
#include <vector>

namespace yoke {

/// `on_gpu`, for files that do not include Kokkos.
bool is_gpu_build();

/// What this rank's device has free now. In a host build, that is the memory of the node.
std::size_t free_device_bytes();

struct Upload {
  void* to;          ///< On the device.
  const void* from;  ///< In ordinary host memory.
  std::size_t bytes;
};

/// Copies after the kernels queued so far, and returns when all has arrived. All of the rank's threads feed pinned
/// buffers, so a large input moves at the speed of the bus.
void upload(const std::vector<Upload>& uploads);

}  // namespace yoke
