#pragma once

#include <yoke/fr/kernels/boundary_tables.hpp>
#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/pointwise/boundary.hpp>

namespace yoke::fr {

/// What a boundary condition is given at one point. `Pde` is in double, whatever the solution's precision.
template <class Real, class Pde>
struct BoundarySide {
  ReaderFor<Real, Pde> element;
  TracePoint trace;  ///< The boundary's own.
  typename Pde::Local inside;
  typename Pde::Direction area;
  double size;
  typename Pde::Direction normal;

  KOKKOS_FORCEINLINE_FUNCTION BoundarySide(const BoundaryTables<Real>& tables, const Pde& pde, BoundaryPoint point)
      : element(tables.mesh, point.element),
        trace(element.in_own_numbering(element.other(point.flux_point), point.flux_point)),
        inside(pde.local(tables.mesh.template values_in<double, Pde::evolved, Pde::fixed>(tables.states, trace))),
        area(element.outward_area(point.flux_point)),
        size(norm(area)),
        normal(area / size) {}
};

/// Room for the values that a deck gives a boundary.
template <class Pde>
using BoundaryValues = Vector<double, max_boundary_values(Pde::evolved)>;

/// Evaluates the deck's values at one point.
template <class Pde, class Real>
KOKKOS_FORCEINLINE_FUNCTION void find_values(const BoundaryTables<Real>& tables, std::int64_t index, double* values) {
  const BoundaryPoint point = tables.points[index];
  const BoundaryEntry& entry = tables.boundaries[point.boundary];
  if (entry.program < 0) {
    // On a small mesh a GPU waits for this kernel, and the bytecode is a long chain of loads.
    constexpr int count = max_boundary_values(Pde::evolved);
    scatter(gather<double, count>(tables.constants + point.boundary * count, 1), values, 1);
  } else {
    const ReaderFor<Real, Pde> element(tables.mesh, point.element);
    double inputs[Pde::fixed > 0 ? first_gradient_input(Pde::stored) : int{InputState}];
    element.locate(tables.mesh.shape.points + point.flux_point, inputs);
    if constexpr (Pde::fixed > 0) {
      const TracePoint trace = element.in_own_numbering(element.other(point.flux_point), point.flux_point);
      scatter(gather<double, Pde::fixed>(tables.mesh.fixed_traces + trace.offset(Pde::fixed), trace.stride),
              inputs + InputState + Pde::evolved, 1);
    }
    inputs[InputTime] = tables.time;
    evaluate(tables.code + entry.program, inputs, values);
  }
  for (int axis = 0; axis < Pde::dim && entry.perturbed_vector >= 0 && tables.perturbations != nullptr; ++axis)
    values[entry.perturbed_vector + axis] += tables.perturbations[3 * index + axis];
  if constexpr (Pde::gives_boundary_integrands) {
    for (int k = 0; k < boundary_integrals && entry.has_integrals && tables.integrals != nullptr; ++k)
      values[first_boundary_integral + k] = tables.integrals[boundary_integrals * point.boundary + k];
  }
}

template <class Pde, class Real>
KOKKOS_FORCEINLINE_FUNCTION GhostState<typename Pde::State>& stored_ghost(const BoundaryTables<Real>& tables,
                                                                          std::int64_t index) {
  return reinterpret_cast<GhostState<typename Pde::State>*>(tables.ghosts)[index];
}

/// The Riemann problem at one boundary point, which the stages, the monitors and the estimate of the step all share.
/// The traces must hold the element's state.
template <class Real, class Pde>
struct BoundaryProblem : BoundarySide<Real, Pde> {
  using BoundarySide<Real, Pde>::inside;
  using BoundarySide<Real, Pde>::normal;

  int type;
  const double* values;  ///< The deck's.
  GhostState<typename Pde::State> ghost;

  /// The bytecode indexes `room` at run time. As a member, it would take all the others out of a GPU's registers too.
  KOKKOS_FORCEINLINE_FUNCTION BoundaryProblem(const BoundaryTables<Real>& tables, const Pde& pde, std::int64_t index,
                                              BoundaryValues<Pde>& room)
      : BoundarySide<Real, Pde>(tables, pde, tables.points[index]),
        type(tables.boundaries[tables.points[index].boundary].type),
        values(room.entries) {
    if (type != ExtensionBoundary) find_values<Pde>(tables, index, room.entries);
    ghost = type == ExtensionBoundary ? stored_ghost<Pde>(tables, index) : pde.ghost(type, inside, values, normal);
  }

  KOKKOS_FORCEINLINE_FUNCTION typename Pde::Values on_face() const {
    return Pde::with_fixed(ghost.on_face, inside.values);
  }
  KOKKOS_FORCEINLINE_FUNCTION typename Pde::Local outside(const Pde& pde) const {
    return pde.local(Pde::with_fixed(ghost.outside, inside.values));
  }

  /// See `boundary_flux`.
  KOKKOS_FORCEINLINE_FUNCTION typename Pde::State flux(const Pde& pde, const Ldg<double>& ldg) const {
    return boundary_flux(pde, ldg, type, values, inside, ghost, normal, this->size,
                         this->element.central_inverse_volume());
  }

  /// What the condition and the stage terms let out through a unit area, in place of diffusion by the gradient.
  KOKKOS_FORCEINLINE_FUNCTION typename Pde::State given_flux(const BoundaryTables<Real>& tables, const Pde& pde,
                                                             std::int64_t index) const {
    auto outward = pde.boundary_diffusion(type, inside, values, normal);
    if (tables.added_fluxes != nullptr)
      outward += gather<double, Pde::evolved>(tables.added_fluxes + index * Pde::evolved, 1);
    return outward;
  }
};

}  // namespace yoke::fr
