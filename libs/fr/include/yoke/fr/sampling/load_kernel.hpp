#pragma once

#include <yoke/fr/kernels/boundary_side.hpp>
#include <yoke/fr/sampling/sampler.hpp>
#include <yoke/fr/system/boundary_state.hpp>

// What the scheme applies at the flux points of a boundary. The fluxes come from the functions that a stage calls, so
// the budgets close to round-off. The state inside an element does not give them: it misses the Riemann solver's
// dissipation, which on a coarse mesh can be more than the whole drag.
namespace yoke::fr {

template <class Real>
struct LoadTables {
  BoundaryTables<Real> boundaries;
  const int* places;  ///< As in BoundarySamples.
  const double* arms;
  const double* areas;
  /// A system with no `fluid_layout` has only a momentum here, and one with no vector not even that. The rest are -1.
  FluidLayout layout;
  /// Where the fluid slips along a wall whose stress is an added flux, the Boundary's `wall_velocity`. Otherwise -1.
  int wall_velocity;
  std::int64_t samples;
  double* table;  ///< See LoadRow.
};

/// Fills a sample's column of the table. `Pde` is in double.
template <class Real, class Pde>
struct StoreLoads {
  static constexpr bool gradient_of_primitives = false;
  LoadTables<Real> tables;

  KOKKOS_INLINE_FUNCTION void operator()(std::int64_t sample, const Pde& pde, const typename Pde::Local& /*inside*/,
                                         const typename Pde::Gradient& gradient, double /*blending*/,
                                         double filter_width) const {
    const int index = tables.places[sample];
    BoundaryValues<Pde> values{};
    const BoundaryProblem<Real, Pde> side(tables.boundaries, pde, index, values);
    State inviscid = side.flux(pde, tables.boundaries.ldg);
    const Link link = side.element.own(tables.boundaries.points[index].flux_point);
    const Role role = link.exists() ? link.role() : Role::BoundaryNoDiffusion;
    State viscous = side.given_flux(tables.boundaries, pde, index);
    if (Pde::diffuses && role > Role::Right) {
      const auto diffusive = [&](double width) {
        return left_of(face_flux(pde, tables.boundaries.ldg, role, side.inside.values, side.on_face(), side.normal, 0,
                                 width, [&] { return gradient; }));
      };
      const State own = diffusive(0);
      viscous += own;
      // Artificial viscosity is the scheme's own dissipation, as the Riemann solver's is, and so counts as pressure.
      if (Pde::smooths && filter_width < 0) inviscid += diffusive(filter_width) - own;
    }
    auto state = side.on_face();
    if constexpr (Pde::evolved >= Pde::dim)
      state = state_that_carries(pde, tables.layout, inviscid, side.normal, side.ghost.is_wall, state);
    const auto at = pde.local(state);
    const auto primitives = pde.to_primitive(at);
    store(PrimitiveRows, sample, primitives);
    store(PrimitiveRows + Pde::stored, sample, inviscid + viscous);

    if constexpr (Pde::gives_loads) {
      const auto area = gather<double, Pde::dim>(tables.areas + 3 * sample, 1);
      constexpr int components = Pde::components;
      auto loads = pde.system.loads(at.own, Pde::gradient_of_state(gradient), area);
      store(GradientStressRows, sample, loads.viscous);
      if (const FluidLayout& fluid = tables.layout; fluid.density >= 0) {
        // All that the state itself does not carry is stress, the work of that stress, and heat.
        const State rest = norm(area) * (inviscid - pde.flux(at, side.normal) + viscous);
        const bool slips = tables.wall_velocity >= 0;
        const auto velocity =
            gather<double, components>(slips ? &values[tables.wall_velocity] : &primitives[fluid.velocity], 1);
        loads.viscous = gather<double, components>(&rest[fluid.momentum], 1);
        if (fluid.energy >= 0) loads.heat = rest[fluid.energy] - dot(loads.viscous, velocity);
      } else if (Pde::diffuses && role == Role::BoundaryNoDiffusion) {
        loads = {loads.pressure, {}};
      }
      store_with_moment(PressureRows, sample, loads.pressure);
      store_with_moment(ViscousRows, sample, loads.viscous);
      tables.table[HeatRow * tables.samples + sample] = loads.heat;
    }
  }

 private:
  using State = typename Pde::State;

  template <int Size>
  KOKKOS_INLINE_FUNCTION void store(int first_row, std::int64_t sample, const Vector<double, Size>& values) const {
    for (int k = 0; k < Size; ++k) tables.table[(first_row + k) * tables.samples + sample] = values[k];
  }

  KOKKOS_INLINE_FUNCTION void store_with_moment(int first_row, std::int64_t sample,
                                                const Vector<double, Pde::components>& force) const {
    Vector<double, 6> load{};
    scatter(force, load.entries, 1);
    const double* arm = tables.arms + 3 * sample;
    YOKE_UNROLL for (int i = 0; i < 3; ++i) load[3 + i] =
        arm[(i + 1) % 3] * load[(i + 2) % 3] - arm[(i + 2) % 3] * load[(i + 1) % 3];
    store(first_row, sample, load);
  }
};

}  // namespace yoke::fr
