#pragma once

#include <yoke/fr/fused/tile.hpp>

namespace yoke::fr {

/// How the fused kernels are launched. The figures are the best of those measured on an H100.
template <class Real, int Dim, int N, int V>
struct LaunchPlan {
  static constexpr int points_per_team = 128;
  static constexpr int flux_registers = sizeof(Real) == sizeof(double) ? 128 : 80;
  static constexpr int update_registers = sizeof(Real) == sizeof(double) ? 64 : 40;
  static constexpr bool in_loop = N == 5;  ///< See `launch_teams`.

  /// Small elements share a team, so that its warps are full.
  using Tile = fr::Tile<Dim, N, (points_per_team > power(N, Dim) ? points_per_team / power(N, Dim) : 1), V>;

  /// Hinting at this many teams on a multiprocessor caps each thread's registers.
  static constexpr int flux_teams = 65536 / (flux_registers * Tile::threads);
  static constexpr int update_teams = 65536 / (update_registers * Tile::threads);
};

}  // namespace yoke::fr
