#pragma once

#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/kernels/stage_kernels.hpp>
#include <yoke/fr/kernels/stage_rate.hpp>
#include <yoke/fr/pointwise/face.hpp>

namespace yoke::fr {

/// Gives the pointwise mathematics its data, for one point of an element of any shape. With packs, a `Reader` reads one
/// element for each lane.
template <class Pde, class Reader = ReaderFor<typename Pde::Real, Pde>>
struct PointTerms {
  using Real = typename Pde::Real;
  using Stored = LaneType<Real>;
  using State = typename Pde::State;
  using Values = typename Pde::Values;
  using Gradient = typename Pde::Gradient;

  MeshTables<Stored> mesh;
  FaceStates<Stored> states;
  FaceFluxes<Stored> fluxes;
  StageTables<Stored> stage;
  Pde pde;
  Ldg<Real> ldg;
  FaultFlag fault;
  UpdateParts parts;

  static PointTerms of(const Pde& pde, const StageArguments<Stored>& with) {
    return {with.mesh,  with.states, with.fluxes, with.stage, pde, Ldg<Real>(with.scheme.settings.ldg_in_use()),
            with.fault, with.parts};
  }

  /// From this side's values at a flux point to the common ones.
  KOKKOS_FORCEINLINE_FUNCTION Values jump(const Reader& element, int row, const Values& on_face) const {
    const Link link = element.own(row);
    if (!link.exists()) return {};
    return ldg.jump(link.role(), on_face, element.read_own(states, link, row));
  }

  /// This side's part of the outward flux, which also goes to its trace. `given` is the jump if the system needs a
  /// gradient, and otherwise this side's values. `inverse_volume` is that of the element's centre.
  template <class GradientOnFace>
  KOKKOS_FORCEINLINE_FUNCTION State outward_flux(const Reader& element, int row, const Values& given,
                                                 const Real& inverse_volume, Real filter_width,
                                                 const GradientOnFace& gradient) const {
    const Link link = element.own(row);
    if (!link.exists()) return {};
    const Values across = element.read_own(states, link, row);
    const auto area = element.outward_area(row);  // Before `across` is used, so that the two loads overlap.
    const Values on_face = Pde::needs_gradient ? ldg.own_value(link.role(), given, across) : given;
    const auto flux =
        face_flux<on_gpu>(pde, ldg, link.role(), on_face, across, area, inverse_volume, filter_width, gradient);
    element.write_own(states, link, row, flux);
    return left_of(flux);
  }

  /// Calls `keep(axis, flux)` for each reference axis, with zeros for the fixed values.
  template <class Keep>
  KOKKOS_FORCEINLINE_FUNCTION void find_volume_fluxes(const Reader& element, int point, const Values& values,
                                                      const Gradient& gradient, Real filter_width,
                                                      const Keep& keep) const {
    volume_fluxes(
        pde, values, gradient, filter_width, [&](int axis) { return element.flux_area(axis, point); },
        [&](int axis, const State& flux) { keep(axis, Pde::with_fixed(flux)); });
  }

  /// `values_at` gives the element's values at any of its solution points.
  template <class ValuesAt>
  KOKKOS_FORCEINLINE_FUNCTION Values find_derivative_terms(const Reader& element, int point, const Gradient& gradient,
                                                           typename Pde::Real filter_width,
                                                           const ValuesAt& values_at) const {
    return Pde::with_fixed(
        derivative_terms(pde, values_at(point), gradient, filter_width, element.metric(point),
                         [&](int axis) { return mesh.shape.template own_slope<Stored>(axis, point, values_at); }));
  }

  KOKKOS_FORCEINLINE_FUNCTION void store(const Reader& element, int point, const Values& input,
                                         const Values& divergence, const Values& own_derivative_terms) const {
    store_stage(
        pde, stage, mesh.relaxation, element.relaxation_place(), element.in_register(point), point, mesh.shape.points,
        {input, Pde::state_of(divergence), Pde::state_of(own_derivative_terms), element.metric(point).inverse_volume});
  }

  KOKKOS_FORCEINLINE_FUNCTION State neighbour_flux(const Reader& element, int row) const {
    const Link link = element.other(row);
    return link.exists() ? read_trace<Real, Pde::evolved>(fluxes, element.in_others_numbering(link, row)) : State{};
  }

  /// Completes the stage with the neighbours' lifted fluxes, and returns the new state.
  KOKKOS_FORCEINLINE_FUNCTION State add_lifted(const Reader& element, int index, int point, const State& lifted) const {
    const State state =
        with_inflow(element.state(stage.output, point), stage.step, element.metric(point).inverse_volume, lifted);
    scatter(state, stage.output + element.in_register(point), mesh.shape.points);
    fault.check(pde, state, index);
    return state;
  }

  /// In its place, where the update adds no fluxes.
  KOKKOS_FORCEINLINE_FUNCTION State read_output(const Reader& element, int index, int point) const {
    const State state = element.state(stage.output, point);
    fault.check(pde, state, index);
    return state;
  }
};

}  // namespace yoke::fr
