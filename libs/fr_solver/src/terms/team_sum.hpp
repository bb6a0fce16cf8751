#pragma once

#include <yoke/fr/operator.hpp>
#include <yoke/gpu.hpp>

namespace yoke::fr {

/// Each team adds up `per_team` terms. Unlike Kokkos' reductions it has no scratch that could move, so it can be
/// recorded.
template <class Term>
struct TeamSumKernel {
  static constexpr int threads = 256;
  /// On the host one thread adds all of a team's terms, and a force that follows the sum magnifies their round-off.
  using Sum = std::conditional_t<on_gpu, double, long double>;

  Term term;
  std::int64_t count;
  std::int64_t per_team;
  double* sums;

  void launch(const char* label) const {
    const auto teams = static_cast<int>((count + per_team - 1) / per_team);
    launch_teams<threads, 1>(label, execution_space(), {teams, threads}, *this);
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Team& team) const {
    YOKE_TEAM_SHARED double parts[threads];
    const std::int64_t first = team.league_rank() * per_team;
    const int own = team.team_rank();
    Sum sum = 0;
    for (std::int64_t k = first + own; k < minimum(first + per_team, count); k += team.team_size()) sum += term(k);
    parts[own] = static_cast<double>(sum);
    for (int half = team.team_size() / 2; half > 0; half /= 2) {
      team.team_barrier();
      if (own < half) parts[own] += parts[own + half];
    }
    if (own == 0) sums[team.league_rank()] = parts[0];
  }
};

struct ArrayEntry {
  const double* array;
  KOKKOS_FORCEINLINE_FUNCTION double operator()(std::int64_t index) const { return array[index]; }
};

}  // namespace yoke::fr
