#pragma once

#include "kernels/flux_kernel.hpp"
#include "kernels/launch_plan.hpp"
#include "kernels/stage_kernels.hpp"
#include "kernels/team_launch.hpp"
#include "kernels/update_kernel.hpp"
#include "scheme/fused_orders.hpp"

namespace yoke::flow {

template <class Tile, int TeamsHint, bool InLoop, class Kernel>
void launch_tiles(const char* label, const ExecutionSpace& space, const Kernel& kernel) {
  launch_teams<Tile::threads, TeamsHint, InLoop>(label, space, {Tile::teams_for(kernel.range), Tile::threads}, kernel);
}

template <class Real, int Dim, int N, bool Viscous, class Riemann>
class FusedKernels final : public StageKernels<Real> {
 public:
  void compute_fluxes(const StageArguments<Real>& with, const ElementRange& range) const override {
    launch_tiles<Tile, Plan::flux_teams, Plan::in_loop>(
        "flow::compute_fluxes", with.space,
        FluxKernel<Real, Dim, N, Viscous, Tile, Riemann>{with.mesh, with.stage, Physics<Real, Riemann>(with.physics),
                                                         LineOperators<Real, N>(with.line), range});
  }

  void update(const StageArguments<Real>& with, const ElementRange& range) const override {
    launch_tiles<Tile, Plan::update_teams, Plan::in_loop>(
        "flow::update", with.space,
        UpdateKernel<Real, Dim, N, Tile>{with.mesh, with.stage.output, with.stage.step,
                                         LineOperators<Real, N>(with.line), range, with.fault});
  }

 private:
  using Plan = LaunchPlan<Real, Dim, N>;
  using Tile = typename Plan::Tile;
};

template <class Real, int Dim, class Riemann, int N = 2>
std::unique_ptr<StageKernels<Real>> fused_kernels(int order, bool viscous) {
  if constexpr (N < max_line_points) {
    if (order >= N) return fused_kernels<Real, Dim, Riemann, N + 1>(order, viscous);
  }
  if constexpr (has_fused_kernels(N - 1)) {
    if (viscous) return std::make_unique<FusedKernels<Real, Dim, N, true, Riemann>>();
    return std::make_unique<FusedKernels<Real, Dim, N, false, Riemann>>();
  } else {
    throw std::logic_error("the fused kernels of this order were not compiled");
  }
}

}  // namespace yoke::flow
