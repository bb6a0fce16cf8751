#pragma once

#include <yoke/device.hpp>
#include <yoke/error.hpp>

#ifdef KOKKOS_ENABLE_CUDA
namespace yoke {

struct CudaGrid {
  int blocks;
  int threads;
  int shared_bytes = 0;
};

/// Queues a `__global__` function, for kernels that Kokkos' own launches would slow. Kokkos Tools see it under the
/// label. Throws RunError if the device refuses it.
template <class... Parameters, class... Arguments>
void cuda_launch(const char* label, const ExecutionSpace& space, const CudaGrid& grid, void (*kernel)(Parameters...),
                 const Arguments&... arguments) {
  if (grid.blocks == 0) return;
  const bool is_profiled = Kokkos::Tools::profileLibraryLoaded();
  std::uint64_t profile_id = 0;
  if (is_profiled) Kokkos::Tools::beginParallelFor(label, Kokkos::Tools::Experimental::device_id(space), &profile_id);
  kernel<<<grid.blocks, grid.threads, grid.shared_bytes, space.cuda_stream()>>>(arguments...);
  if (is_profiled) Kokkos::Tools::endParallelFor(profile_id);
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess)
    throw RunError(std::string("the GPU cannot launch ") + label + ": " + cudaGetErrorString(status),
                   "Check nvidia-smi.");
}

}  // namespace yoke
#endif
