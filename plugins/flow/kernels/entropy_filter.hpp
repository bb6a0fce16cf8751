#pragma once

#include <yoke/device.hpp>

#include "kernels/element_reader.hpp"

// Dzanic and Witherden, J. Comput. Phys. 468, 2022. After a stage, an element's modes are damped just enough that its
// density and pressure are positive, and its entropy is not below the least that it and its neighbours had before.
namespace yoke::flow {

/// After a step, what the filter leaves for the next depends on the solution alone, so a restart can make the same
/// bits.
enum class FilterPass { WithinStep, AfterStep, AfterRestart };

/// Starts each element's bound at its own least entropy, and lowers it to what its neighbours sent.
template <class Real>
struct EntropyBoundKernel {
  MeshTables<Real> mesh;
  Real* bounds;

  KOKKOS_FUNCTION void operator()(std::int64_t element) const {
    Real bound = bounds[element];
    for (std::int64_t side = element * mesh.shape.faces; side < (element + 1) * mesh.shape.faces; ++side) {
      bound = smaller(bound, mesh.mail[mesh.inboxes[side]]);
      if (mesh.outboxes[side] < 0) mesh.mail[mesh.inboxes[side]] = HUGE_VALF;  // A boundary's points only lower it.
    }
    bounds[element] = bound;
  }
};

/// The lanes of a warp take an element.
template <class Real, int Dim>
struct EntropyFilter {
  using Policy = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;
  using Team = Policy::member_type;
  static constexpr int V = Dim + 2;

  MeshTables<Real> mesh;
  Gas<Real> gas;
  FilterSettings settings;
  const Real* to_modes;    ///< As [point][mode].
  const Real* from_modes;  ///< As [mode][sample].
  const int* degrees;
  Real* solution;
  Real* bounds;  ///< It leaves each element's least entropy here.
  ElementRange range;
  FilterPass pass;
  FaultFlag fault;
  unsigned long long* filtered_count;

  /// For each mode, its coefficients, its mean over the element, and how far it is damped.
  static std::size_t scratch_bytes(int points) { return sizeof(Real) * (V + 2) * points + 16; }

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    auto* modes = static_cast<Real*>(team.thread_scratch(0).get_shmem(sizeof(Real) * (V + 2) * mesh.shape.points));
    const int index = range.first + team.league_rank() * team.team_size() + team.team_rank();
    if (index >= range.end) return;
    const Reader element(mesh, index);
    const Real bound = bounds[index] - static_cast<Real>(settings.entropy_tolerance);
    Real least = 0;
    for (bool filtered = false;; filtered = true) {
      least = measure(team, element, filtered || pass != FilterPass::WithinStep);
      if (least > bound || filtered || pass == FilterPass::AfterRestart) break;
      filter(team, element, modes, bound);
      Kokkos::single(Kokkos::PerThread(team), [&] { Kokkos::atomic_add(filtered_count, 1ULL); });
    }
    // No damping helps an element whose mean is not physical.
    if (std::isinf(least))
      each(team, mesh.shape.points, [&](int point) { fault.check(element.state(solution, point), index); });
    each(team, mesh.shape.faces, [&](int face) {
      if (face == 0) bounds[index] = least;
      if (const int outbox = mesh.outboxes[element.side(face)]; outbox >= 0) mesh.mail[outbox] = least;
    });
  }

 private:
  using Reader = ElementReader<Real, Dim, Real>;
  using Values = State<Real, Dim>;

  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION static void each(const Team& team, int count, const Body& body) {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, count), body);
  }

  /// A reduction only shuffles registers, and so does not order the lanes' use of scratch.
  KOKKOS_FORCEINLINE_FUNCTION static void wait_for_lanes() {
#ifdef __CUDA_ARCH__
    __syncwarp();
#endif
  }

  /// Minus infinity if the density or the pressure is too low anywhere.
  template <class StateAt>
  KOKKOS_FORCEINLINE_FUNCTION Real least_entropy(const Team& team, const StateAt& state_at) const {
    Real least = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, mesh.shape.samples()),
        [&](int sample, Real& lowest) {
          const Fluid<Real, Dim> fluid(gas, state_at(sample));
          const bool positive = fluid.density() >= settings.least_density && fluid.pressure >= settings.least_pressure;
          lowest = smaller<Real>(lowest, positive ? fluid.entropy(gas) : -HUGE_VALF);
        },
        Kokkos::Min<Real>(least));
    return least;
  }

  /// The least entropy of the stored solution. It can also put the values on the faces in their slots.
  KOKKOS_FORCEINLINE_FUNCTION Real measure(const Team& team, const Reader& element, bool fills_slots) const {
    return least_entropy(team, [&](int sample) {
      const int row = sample - mesh.shape.points;
      if (row < 0) return element.state(solution, sample);
      const Values state = element.state_on_face(solution, row);
      if (fills_slots && element.other(row).exists())
        scatter(state, element.other_slot(element.other(row), row), mesh.shape.slot_points);
      return state;
    });
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_modes(const Team& team, const Reader& element, Real* modes) const {
    const int points = mesh.shape.points;
    each(team, points, [&](int mode) {
      Values sum{};
      for (int point = 0; point < points; ++point)
        sum += to_modes[point * points + mode] * element.state(solution, point);
      scatter(sum, modes + mode, points);
      // In a curved element a mode has a mean, which is left alone so that nothing is gained or lost.
      double integral = 0;
      double volume = 0;
      for (int point = 0; element.is_curved() && point < points; ++point) {
        integral += element.volume(point) * from_modes[mode * mesh.shape.samples() + point];
        volume += element.volume(point);
      }
      modes[V * points + mode] = static_cast<Real>(element.is_curved() ? integral / volume : 0);
    });
  }

  /// Keeps the fraction `kept` of the modes of degree 1, and that to the power of the degree squared of the others.
  KOKKOS_FORCEINLINE_FUNCTION void set_damping(const Team& team, Real* modes, Real kept) const {
    wait_for_lanes();
    each(team, mesh.shape.points, [&](int mode) {
      Real factor = 1;
      for (int count = degrees[mode] * degrees[mode]; count > 0; --count) factor *= kept;
      modes[(V + 1) * mesh.shape.points + mode] = factor;
    });
    wait_for_lanes();
  }

  KOKKOS_FORCEINLINE_FUNCTION Values damped_state(const Real* modes, int sample) const {
    const int points = mesh.shape.points;
    Values sum{};
    for (int mode = 0; mode < points; ++mode) {
      const Real mean = modes[V * points + mode];
      sum += (mean + modes[(V + 1) * points + mode] * (from_modes[mode * mesh.shape.samples() + sample] - mean)) *
             gather<Real, V>(modes + mode, points);
    }
    return sum;
  }

  KOKKOS_FUNCTION void filter(const Team& team, const Reader& element, Real* modes, Real bound) const {
    find_modes(team, element, modes);
    const auto damped = [&](int sample) { return damped_state(modes, sample); };
    Real kept = 0;
    for (int bisection = 1; bisection <= settings.bisections; ++bisection) {
      const Real trial = kept + Real(1) / static_cast<Real>(1 << bisection);
      set_damping(team, modes, trial);
      if (least_entropy(team, damped) > bound) kept = trial;
    }
    set_damping(team, modes, kept);
    each(team, mesh.shape.points,
         [&](int point) { scatter(damped(point), solution + element.in_register(point), mesh.shape.points); });
  }
};

}  // namespace yoke::flow
