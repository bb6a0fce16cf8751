#pragma once

#include <yoke/device.hpp>

#include "survey/gradient.hpp"
#include "survey/surveyor.hpp"

namespace yoke::flow {

/// A team takes a visit. It evaluates the polynomials of the conserved variables and of their corrected gradient at
/// each site, and hands them to `use`.
template <class Real, int Dim, class Use>
struct SiteKernel {
  using Policy = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::LaunchBounds<64, 1>,
                                    Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;
  static constexpr int V = Dim + 2;
  static constexpr int scratch_level = on_gpu ? 0 : 1;

  MeshTables<Real> mesh;
  Gas<double> gas;
  const Visit* visits;
  const double* basis;
  const Real* solution;
  GradientRule<Real, Dim> gradient_at;
  bool needs_gradient;
  Use use;

  void launch(const char* label, int visit_count) const {
    if (visit_count == 0) return;
    Policy teams(execution_space(), visit_count, on_gpu ? 64 : 1);
    Kokkos::parallel_for(label, teams.set_scratch_size(scratch_level, Kokkos::PerTeam(scratch_bytes() + 16)), *this);
  }

  KOKKOS_FUNCTION void operator()(const Policy::member_type& team) const {
    const Visit& visit = visits[team.league_rank()];
    const ElementReader<Real, Dim> element(mesh, visit.element);
    const int points = mesh.shape.points;
    auto* slopes = static_cast<double*>(team.team_scratch(int{scratch_level}).get_shmem(scratch_bytes()));
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, needs_gradient ? points : 0), [&](int point) {
      const auto gradient = gradient_at(mesh, element, solution, point);
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis)
          scatter(gradient[axis], slopes + axis * V * points + point, points);
    });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, visit.count), [&](int site) {
      const double* weights = basis + std::int64_t{visit.first_row + site} * points;
      State<double, Dim> state{};
      Gradient<double, Dim> gradient{};
      for (int point = 0; point < points; ++point) {
        state += weights[point] * element.state(solution, point);
        if (!needs_gradient) continue;
        YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] +=
            weights[point] * gather<double, V>(slopes + axis * V * points + point, points);
      }
      use(visit.first_site + site, gas, Fluid<double, Dim>(gas, state), gradient);
    });
  }

 private:
  KOKKOS_INLINE_FUNCTION std::size_t scratch_bytes() const {
    return sizeof(double) * (needs_gradient ? Dim * V * mesh.shape.points : 1);
  }
};

/// Stores the state and one pass of expressions: see Sampler.
template <int Dim>
struct StoreValues {
  const double* positions;  ///< Null if no expression reads them.
  const Instruction* code;
  double time;
  int first_output;
  int outputs;
  std::int64_t sites;
  void* values;
  bool single;

  KOKKOS_INLINE_FUNCTION void operator()(std::int64_t site, const Gas<double>& gas, const Fluid<double, Dim>& fluid,
                                         const Gradient<double, Dim>& gradient) const {
    store(site, fluid.density());
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) store(sites + 3 * site + axis, fluid.velocity[axis]);
    store(4 * sites + site, fluid.pressure);
    if (outputs == 0) return;
    double inputs[InputCount];
    if (positions != nullptr) scatter(gather<double, 3>(positions + 3 * site, 1), inputs, 1);
    inputs[InputTime] = time;
    set_state_inputs(fluid, inputs);
    set_gradient_inputs(gas, fluid, gradient, inputs);
    double results[outputs_per_pass] = {};
    evaluate(code, inputs, results);
    for (int k = 0; k < outputs; ++k) store((Sampler::state_values + first_output + k) * sites + site, results[k]);
  }

  KOKKOS_INLINE_FUNCTION void store(std::int64_t at, double value) const {
    if (single) {
      static_cast<float*>(values)[at] = static_cast<float>(value);
    } else {
      static_cast<double*>(values)[at] = value;
    }
  }
};

/// Stores each site's part of the loads, as [load][site].
template <int Dim>
struct StoreLoads {
  const double* arms;
  const double* areas;
  std::int64_t sites;
  double* loads;

  KOKKOS_INLINE_FUNCTION void operator()(std::int64_t site, const Gas<double>& gas, const Fluid<double, Dim>& fluid,
                                         const Gradient<double, Dim>& gradient) const {
    const auto area = gather<double, Dim>(areas + 3 * site, 1);
    State<double, Dim> viscous{};
    Diffusion<double, Dim>(gas, fluid, gradient).add_flux(fluid, area, viscous);
    store(site, fluid.pressure * area, loads + site);
    store(site, gather<double, Dim>(&viscous[1], 1), loads + 6 * sites + site);
  }

  KOKKOS_INLINE_FUNCTION void store(std::int64_t site, const Vector<double, Dim>& own_force, double* first) const {
    double force[3] = {};
    scatter(own_force, force, 1);
    const double* arm = arms + 3 * site;
    YOKE_UNROLL for (int i = 0; i < 3; ++i) {
      first[i * sites] = force[i];
      first[(3 + i) * sites] = arm[(i + 1) % 3] * force[(i + 2) % 3] - arm[(i + 2) % 3] * force[(i + 1) % 3];
    }
  }
};

}  // namespace yoke::flow
