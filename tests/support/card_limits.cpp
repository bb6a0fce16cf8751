// Preloaded, this makes a GPU report the multiprocessor of another card: CARD_KB of shared memory, and CARD_THREADS.
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <cstdlib>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): CUDA's own names are shorter.
extern "C" cudaError_t cudaGetDeviceProperties(cudaDeviceProp* card, int ordinal) {
#define YOKE_NAME_OF(function) YOKE_TEXT_OF(function)
#define YOKE_TEXT_OF(function) #function
  // CUDA 12 renames the function by a macro.
  void* next = ::dlsym(RTLD_NEXT, YOKE_NAME_OF(cudaGetDeviceProperties));
  const cudaError_t status = reinterpret_cast<cudaError_t (*)(cudaDeviceProp*, int)>(next)(card, ordinal);
  const auto limit = [](const char* name) { return std::atoi(std::getenv(name)); };
  card->maxThreadsPerMultiProcessor = limit("CARD_THREADS");
  card->sharedMemPerMultiprocessor = std::size_t{1024} * limit("CARD_KB");
  return status;
}
