#include <optional>
#include <yoke/device.hpp>

#include "backend/device.hpp"
#include "backend/kokkos_compat.hpp"
#include "backend/queue.hpp"

namespace yoke {
namespace {

std::optional<ExecutionSpace> bound_space;
bool owns_kokkos = false;

#ifdef KOKKOS_ENABLE_CUDA
cudaStream_t stream = nullptr;
#endif

}  // namespace

const ExecutionSpace& execution_space() {
  if (!bound_space) throw std::logic_error("the solver used the device before set_up");
  return *bound_space;
}

bool is_gpu_build() { return on_gpu; }

bool device::allocates_asynchronously() {
#ifdef KOKKOS_ENABLE_IMPL_CUDA_MALLOC_ASYNC
  return true;
#else
  return false;
#endif
}

std::string device::kokkos_version() {
  return std::to_string(KOKKOS_VERSION / 10000) + "." + std::to_string(KOKKOS_VERSION / 100 % 100) + "." +
         std::to_string(KOKKOS_VERSION % 100);
}

std::optional<int> device::running_ordinal() {
  if (!Kokkos::is_initialized()) return std::nullopt;
#ifdef KOKKOS_ENABLE_CUDA
  return Kokkos::Cuda().cuda_device();
#else
  return 0;
#endif
}

int device::host_threads() { return Kokkos::DefaultHostExecutionSpace().concurrency(); }

void device::start(int ordinal, int host_threads) {
  if (bound_space) return;
  owns_kokkos = !Kokkos::is_initialized();
  if (owns_kokkos) initialize_kokkos(ordinal, host_threads);
#ifdef KOKKOS_ENABLE_CUDA
  // A stream of its own lets exchanges run beside kernels. It is a blocking one, so that it stays
  // in order with what Kokkos does on the default stream, such as filling a new view.
  if (cudaStreamCreate(&stream) != cudaSuccess) throw RunError("cannot create a CUDA stream", "Check nvidia-smi.");
  bound_space.emplace(stream);
#else
  bound_space.emplace();
#endif
}

void device::stop() {
  if (!bound_space) return;
  bound_space.reset();
#ifdef KOKKOS_ENABLE_CUDA
  // After a fault in a kernel every CUDA call fails, and Kokkos would abort over the error's message.
  if (cudaDeviceSynchronize() != cudaSuccess) return;
  cudaStreamDestroy(stream);
#endif
  if (owns_kokkos) Kokkos::finalize();
}

device::QueueHandle device::kernel_queue() {
#ifdef KOKKOS_ENABLE_CUDA
  return stream;
#else
  return nullptr;
#endif
}

bool device::is_profiled() { return bound_space && Kokkos::Profiling::profileLibraryLoaded(); }

void device::push_region(const char* name) {
  if (is_profiled()) Kokkos::Profiling::pushRegion(name);
}

void device::pop_region() {
  if (is_profiled()) Kokkos::Profiling::popRegion();
}

// Libraries such as cuBLAS queue their kernels elsewhere.
void device::wait() { Kokkos::fence(); }

}  // namespace yoke
