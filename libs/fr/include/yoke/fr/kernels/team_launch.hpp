#pragma once

#include <yoke/cuda_launch.hpp>
#include <yoke/fr/kernels/team.hpp>

// Kokkos refuses a launch unless as many teams fit on a multiprocessor as its bounds name, and how many do depends on
// the card. To CUDA that number is only a hint, which caps the registers. So on a GPU these kernels are launched
// directly.
namespace yoke::fr {

/// What a team may have on every card.
inline constexpr int max_team_bytes = 48 * 1024;

/// What it may have on this one.
inline std::size_t team_bytes_on_card([[maybe_unused]] const ExecutionSpace& space) {
#ifdef KOKKOS_ENABLE_CUDA
  return std::min(space.cuda_device_prop().sharedMemPerBlockOptin, space.cuda_device_prop().sharedMemPerMultiprocessor);
#else
  return SIZE_MAX;
#endif
}

#ifdef KOKKOS_ENABLE_CUDA
/// ptxas warns of a hint that needs more threads than a multiprocessor has.
__host__ __device__ constexpr int teams_that_fit(int threads, int teams) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 750
  constexpr int resident_threads = 1024;
#elif defined(__CUDA_ARCH__) && ((__CUDA_ARCH__ > 800 && __CUDA_ARCH__ < 900) || __CUDA_ARCH__ >= 1100)
  constexpr int resident_threads = 1536;
#else
  constexpr int resident_threads = 2048;
#endif
  return teams * threads <= resident_threads ? teams : resident_threads / threads;
}

template <int MaxThreads, int TeamsHint, bool InLoop, class Kernel>
__global__ void __launch_bounds__(MaxThreads, teams_that_fit(MaxThreads, TeamsHint))
    run_teams(const Kernel kernel, [[maybe_unused]] int teams) {
  if constexpr (InLoop) {
    for (auto team = static_cast<int>(blockIdx.x); team < teams; team += static_cast<int>(gridDim.x))
      kernel(Team(team));
  } else {
    kernel(Team(static_cast<int>(blockIdx.x)));
  }
}
#endif

struct TeamGrid {
  int teams;
  int threads;
  int shared_bytes = 0;   ///< Besides what the kernel declares.
  bool is_large = false;  ///< Whether the two together pass `max_team_bytes`.
};

/// Calls `kernel(team)` for each team. Throws RunError if the device refuses the launch. `InLoop` puts the call in a
/// loop that runs once, which makes the compiler keep a thread's indices in registers and not work them out again.
template <int MaxThreads, int TeamsHint, bool InLoop = false, class Kernel>
void launch_teams(const char* label, const ExecutionSpace& space, const TeamGrid& grid, const Kernel& kernel) {
  if (grid.teams == 0) return;
#ifdef KOKKOS_ENABLE_CUDA
  if (grid.is_large) {
    // The limit only grows, since a recorded launch for another block may need the most.
    cudaFuncAttributes now{};
    cudaFuncGetAttributes(&now, run_teams<MaxThreads, TeamsHint, InLoop, Kernel>);
    cudaFuncSetAttribute(run_teams<MaxThreads, TeamsHint, InLoop, Kernel>, cudaFuncAttributeMaxDynamicSharedMemorySize,
                         std::max(grid.shared_bytes, now.maxDynamicSharedSizeBytes));
  }
  cuda_launch(label, space, {grid.teams, grid.threads, grid.shared_bytes},
              run_teams<MaxThreads, TeamsHint, InLoop, Kernel>, kernel, grid.teams);
#else
  Kokkos::parallel_for(label, Range(space, 0, grid.teams),
                       [&](std::int64_t team) { kernel(Team(static_cast<int>(team))); });
#endif
}

}  // namespace yoke::fr
