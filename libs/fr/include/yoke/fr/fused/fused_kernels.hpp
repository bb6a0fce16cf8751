#pragma once

#include <yoke/fr/fused/flux_kernel.hpp>
#include <yoke/fr/fused/launch_plan.hpp>
#include <yoke/fr/fused/update_kernel.hpp>
#include <yoke/fr/kernels/stage_kernels.hpp>
#include <yoke/fr/kernels/team_launch.hpp>

namespace yoke::fr {

template <class Pde, int N>
using PlanFor = LaunchPlan<typename Pde::Real, Pde::dim, N, Pde::stored>;

/// Of the orders whose bits are set, those whose workspace fits in a team's shared memory.
template <class Pde, int N = 2>
constexpr unsigned orders_that_fit(unsigned order_bits) {
  using Workspace = FluxWorkspace<typename Pde::Real, Pde::dim, typename PlanFor<Pde, N>::Tile>;
  if (on_gpu && sizeof(Workspace) > max_team_bytes) order_bits &= ~(1U << (N - 1));
  if constexpr (N < max_line_points) order_bits = orders_that_fit<Pde, N + 1>(order_bits);
  return order_bits;
}

enum class Half { Fluxes, Update };

/// Launches half of a stage on quads or hexes. The scheme's order must be among the bits.
template <Half Which, unsigned OrderBits, int N = 2, class Pde>
void launch_fused(const Pde& pde, const StageArguments<typename Pde::Real>& with, const ElementRange& range) {
  if constexpr (N < max_line_points) {
    if (with.scheme.line.points > N) return launch_fused<Which, OrderBits, N + 1>(pde, with, range);
  }
  if constexpr ((OrderBits >> (N - 1) & 1U) != 0) {
    using Real = typename Pde::Real;
    using Plan = PlanFor<Pde, N>;
    using Tile = typename Plan::Tile;
    const TeamGrid grid{Tile::teams_for(range), Tile::threads};
    const LineOperators<Real, N> operators(with.scheme.line);
    if constexpr (Which == Half::Fluxes) {
      launch_teams<Tile::threads, Plan::flux_teams, Plan::in_loop>(
          "fr::compute_fluxes", with.space, grid,
          FluxKernel<Pde, N, Tile>{with.mesh, with.states, with.stage, pde,
                                   with.scheme.settings.ldg.template in<Real>(), operators, range});
    } else {
      launch_teams<Tile::threads, Plan::update_teams, Plan::in_loop>(
          "fr::update", with.space, grid,
          UpdateKernel<Pde, N, Tile>{with.mesh, with.fluxes, pde, with.stage.output, with.stage.step, operators, range,
                                     with.fault});
    }
  } else {
    throw std::logic_error("the fused kernels of this order were not compiled");
  }
}

}  // namespace yoke::fr
