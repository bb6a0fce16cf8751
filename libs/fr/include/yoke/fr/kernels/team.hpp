#pragma once

#include <yoke/device.hpp>
#include <yoke/fr/system/vector.hpp>

// A fused kernel is a list of phases, each a loop over a team's tasks. On a GPU a thread takes one task of each
// phase; on the host a team is one thread, which takes them all.

/// Declares memory that a team shares. Unlike Kokkos' scratch, its addresses are known at compile time.
#ifdef __CUDA_ARCH__
#define YOKE_TEAM_SHARED __shared__
#else
#define YOKE_TEAM_SHARED
#endif

/// Marks a phase that the standard scheme lacks. On the host it stays a call, so that it does not slow the others.
#ifdef __CUDACC__
#define YOKE_OPTIONAL_PHASE KOKKOS_FORCEINLINE_FUNCTION
#else
#define YOKE_OPTIONAL_PHASE [[gnu::noinline]]
#endif

namespace yoke::fr {

/// A block of threads on a GPU, and one thread on the host.
class Team {
 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit Team(int league_rank) : league_rank_(league_rank) {}

  KOKKOS_FORCEINLINE_FUNCTION int league_rank() const { return league_rank_; }
#ifdef __CUDA_ARCH__
  KOKKOS_FORCEINLINE_FUNCTION static int team_rank() { return static_cast<int>(threadIdx.x); }
  KOKKOS_FORCEINLINE_FUNCTION static int team_size() { return static_cast<int>(blockDim.x); }
  KOKKOS_FORCEINLINE_FUNCTION static void team_barrier() { __syncthreads(); }
#else
  KOKKOS_FORCEINLINE_FUNCTION static int team_rank() { return 0; }
  KOKKOS_FORCEINLINE_FUNCTION static int team_size() { return 1; }
  KOKKOS_FORCEINLINE_FUNCTION static void team_barrier() {}
#endif

 private:
  int league_rank_;
};

/// `tasks` is at most the size of a GPU's team.
template <class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_each_task(const Team& team, int tasks, const Body& body) {
  if constexpr (on_gpu) {
    if (team.team_rank() < tasks) body(team.team_rank());
  } else {
    for (int task = 0; task < tasks; ++task) body(task);
  }
}

/// For any number of tasks.
template <class Body>
KOKKOS_FORCEINLINE_FUNCTION void share_out(const Team& team, int tasks, const Body& body) {
  YOKE_NO_UNROLL for (int task = team.team_rank(); task < tasks; task += team.team_size()) body(task);
}

/// On a GPU, the shared memory that the launch asked for.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T* dynamic_team_memory() {
#ifdef __CUDA_ARCH__
  extern __shared__ __align__(16) double team_memory[];
  return reinterpret_cast<T*>(team_memory);
#else
  return nullptr;
#endif
}

KOKKOS_FORCEINLINE_FUNCTION void end_phase(const Team& team) {
  if constexpr (on_gpu) team.team_barrier();
}

/// A value that a task keeps from one phase to a later one: in registers, on a GPU.
template <class T, int Tasks>
struct PerTask {
  T values[on_gpu ? 1 : Tasks];
  KOKKOS_FORCEINLINE_FUNCTION T& operator[](int task) { return values[on_gpu ? 0 : task]; }
};

/// Starts a load that a later phase will need, without holding a register for it.
KOKKOS_FORCEINLINE_FUNCTION void prefetch([[maybe_unused]] const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

/// The same for a whole run, from one thread. Cards before Hopper have no such instruction.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION void prefetch_run([[maybe_unused]] const T* first, [[maybe_unused]] int count) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  const std::size_t start = (__cvta_generic_to_global(first) + 15) & ~std::size_t{15};
  const std::size_t end = __cvta_generic_to_global(first + count) & ~std::size_t{15};
  if (end > start)
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(start), "r"(static_cast<unsigned>(end - start)));
#endif
}

}  // namespace yoke::fr
