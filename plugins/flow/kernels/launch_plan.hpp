#pragma once

#include "kernels/tile.hpp"

namespace yoke::flow {

/// How the fused kernels are launched.
template <class Real, int Dim, int N>
struct LaunchPlan {
#ifndef YOKE_TUNE_POINTS
#define YOKE_TUNE_POINTS 128
#endif
#ifndef YOKE_TUNE_REGISTERS
#define YOKE_TUNE_REGISTERS (sizeof(Real) == 8 ? 100 : 64)
#endif
#ifndef YOKE_TUNE_UPDATE_REGISTERS
#define YOKE_TUNE_UPDATE_REGISTERS 48
#endif
  /// Small elements share a team, so that its warps are full.
  using Tile = flow::Tile<Dim, N, (YOKE_TUNE_POINTS > power(N, Dim) ? YOKE_TUNE_POINTS / power(N, Dim) : 1)>;

  /// Asking for this many teams on a multiprocessor caps each thread's registers.
  static constexpr int teams_within(int registers) { return 65536 / (registers * Tile::threads); }
  static constexpr int flux_teams = teams_within(YOKE_TUNE_REGISTERS);
  static constexpr int update_teams = teams_within(YOKE_TUNE_UPDATE_REGISTERS);
};

}  // namespace yoke::flow
