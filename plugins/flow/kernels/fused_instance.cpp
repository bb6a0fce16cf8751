#include "kernels/flux_kernel.hpp"
#include "kernels/launch_plan.hpp"
#include "kernels/stage_kernels.hpp"
#include "kernels/update_kernel.hpp"

namespace yoke::flow {
namespace {

template <class Tile, int MinTeams, class Kernel>
void launch(const char* label, const ExecutionSpace& space, const Kernel& kernel) {
  const int teams = Tile::teams_for(kernel.range);
  if (teams == 0) return;
  Kokkos::parallel_for(label, TeamLaunch<Tile::threads, MinTeams>(space, teams, on_gpu ? Tile::threads : 1), kernel);
}

template <class Real, int Dim, int N, bool Viscous>
class FusedKernels final : public StageKernels<Real> {
 public:
  void compute_fluxes(const StageArguments<Real>& with, const ElementRange& range) const override {
    launch<Tile, Plan::flux_teams>(
        "flow::compute_fluxes", with.space,
        FluxKernel<Real, Dim, N, Viscous, Tile>{with.mesh, with.stage, Physics<Real>(with.physics),
                                                LineOperators<Real, N>(with.line), range});
  }

  void update(const StageArguments<Real>& with, const ElementRange& range) const override {
    launch<Tile, Plan::update_teams>(
        "flow::update", with.space,
        UpdateKernel<Real, Dim, N, Tile>{with.mesh, with.stage.output, with.stage.step,
                                         LineOperators<Real, N>(with.line), range, with.fault});
  }

 private:
  using Plan = LaunchPlan<Real, Dim, N>;
  using Tile = typename Plan::Tile;
};

template <class Real, int Dim, int N>
std::unique_ptr<StageKernels<Real>> kernels_from(int order, bool viscous) {
  if constexpr (N < max_line_points) {
    if (order >= N) return kernels_from<Real, Dim, N + 1>(order, viscous);
  }
  if (viscous) return std::make_unique<FusedKernels<Real, Dim, N, true>>();
  return std::make_unique<FusedKernels<Real, Dim, N, false>>();
}

}  // namespace

template <>
std::unique_ptr<StageKernels<YOKE_FLOW_REAL>> fused_kernels<YOKE_FLOW_REAL, YOKE_FLOW_DIM>(int order, bool viscous) {
  return kernels_from<YOKE_FLOW_REAL, YOKE_FLOW_DIM, 2>(order, viscous);
}

}  // namespace yoke::flow
