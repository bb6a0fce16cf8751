#pragma once

#include "general/sheet_layout.hpp"
#include "kernels/element_reader.hpp"

namespace yoke::flow {

/// The pointwise parts of a stage, in their order. Each has a task for every row of one kind.
enum class Phase { Load, Jump, Transform, FaceFlux, VolumeFlux, Store, Collect, Update, Publish };
inline constexpr int phase_count = 9;

enum class Operator { ToFaces, Gradient, Divergence, Lift, ToFluxPoints };
inline constexpr int operator_count = 5;

/// One element's part of a sheet.
template <class Real, int Dim>
struct SheetColumn {
  Real* first;
  int row_stride;
  int variable_stride;

  KOKKOS_FORCEINLINE_FUNCTION State<Real, Dim> operator[](int row) const {
    return gather<Real, Dim + 2>(first + row * row_stride, variable_stride);
  }
  KOKKOS_FORCEINLINE_FUNCTION void set(int row, const State<Real, Dim>& values) const {
    scatter(values, first + row * row_stride, variable_stride);
  }

  KOKKOS_FORCEINLINE_FUNCTION Gradient<Real, Dim> by_axis(int row, int rows_for_axis) const {
    Gradient<Real, Dim> gradient;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] = (*this)[row + axis * rows_for_axis];
    return gradient;
  }
};

/// A Runge-Kutta stage on elements of any shape. Like the fused kernels, it is split where the neighbours' fluxes
/// arrive. A driver runs its phases and operators, either as kernels of their own or all in one.
template <class Real, int Dim, class Riemann>
struct GeneralStage {
  using Column = SheetColumn<Real, Dim>;

  MeshTables<Real> mesh;
  StageTables<Real> stage;
  Physics<Real, Riemann> physics;
  SheetLayout rows;
  bool viscous;
  FaultFlag fault;

#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
  template <class Driver>
  KOKKOS_FORCEINLINE_FUNCTION void compute_fluxes(const Driver& driver) const {
    const ShapeTables& shape = mesh.shape;
    const bool over_integrates = rows.flux_solution != rows.solution;
    driver.template run<Phase::Load>(shape.points);
    driver.apply(Operator::ToFaces, rows.solution, rows.faces);
    if (viscous) {
      driver.template run<Phase::Jump>(shape.face_row_count);
      driver.apply(Operator::Gradient, rows.solution, rows.gradients);
      if (mesh.any_curved) driver.template run<Phase::Transform>(shape.points);
    }
    for (int axis = 0; rows.face_gradients >= 0 && axis < Dim; ++axis) {
      driver.apply(Operator::ToFaces, rows.gradients + axis * shape.points,
                   rows.face_gradients + axis * shape.face_row_count);
    }
    driver.template run<Phase::FaceFlux>(shape.face_row_count);
    if (over_integrates) driver.apply(Operator::ToFluxPoints, rows.solution, rows.flux_solution);
    for (int axis = 0; over_integrates && viscous && axis < Dim; ++axis) {
      driver.apply(Operator::ToFluxPoints, rows.gradients + axis * shape.points,
                   rows.fluxes + axis * shape.flux_points);
    }
    driver.template run<Phase::VolumeFlux>(shape.flux_points);
    driver.apply(Operator::Divergence, rows.faces, rows.solution);
    driver.template run<Phase::Store>(shape.points);
  }

#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
  template <class Driver>
  KOKKOS_FORCEINLINE_FUNCTION void update(const Driver& driver) const {
    driver.template run<Phase::Collect>(mesh.shape.face_row_count);
    driver.apply(Operator::Lift, rows.faces, rows.solution);
    driver.template run<Phase::Update>(mesh.shape.points);
    driver.apply(Operator::ToFaces, rows.solution, rows.faces);
    driver.template run<Phase::Publish>(mesh.shape.face_row_count);
  }

  template <Phase Which>
  KOKKOS_FORCEINLINE_FUNCTION void run(const Column& column, int index, int row) const {
    const Reader element(mesh, index);
    if constexpr (Which == Phase::Load) column.set(rows.solution + row, element.state(stage.input, row));
    if constexpr (Which == Phase::Jump) find_jump(column, element, row);
    if constexpr (Which == Phase::Transform) transform_gradient(column, element, row);
    if constexpr (Which == Phase::FaceFlux) find_face_flux(column, element, row);
    if constexpr (Which == Phase::VolumeFlux) find_volume_flux(column, element, row);
    if constexpr (Which == Phase::Store) store(column, element, row);
    if constexpr (Which == Phase::Collect) collect_neighbour_flux(column, element, row);
    if constexpr (Which == Phase::Update) add_neighbour_fluxes(column, element, index, row);
    if constexpr (Which == Phase::Publish) publish_face_value(column, element, row);
  }

 private:
  static constexpr int V = Dim + 2;
  using Reader = ElementReader<Real, Dim, Real>;
  using Values = State<Real, Dim>;

  KOKKOS_FORCEINLINE_FUNCTION Values in_slot(const Real* slot) const {
    return gather<Real, V>(slot, mesh.shape.slot_points);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_jump(const Column& column, const Reader& element, int row) const {
    Values jump{};
    if (const Link link = element.own(row); link.exists()) {
      jump = ldg_share(link, physics.ldg_beta) * (in_slot(element.own_slot(link, row)) - column[rows.faces + row]);
    }
    column.set(rows.faces + row, jump);
  }

  /// In an affine element the transform commutes with interpolation, and is left to each user of the gradient.
  KOKKOS_FORCEINLINE_FUNCTION void transform_gradient(const Column& column, const Reader& element, int point) const {
    if (!element.is_curved()) return;
    const auto gradient = element.metric(point).to_physical(column.by_axis(rows.gradients + point, mesh.shape.points));
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis)
        column.set(rows.gradients + axis * mesh.shape.points + point, gradient[axis]);
  }

  KOKKOS_FORCEINLINE_FUNCTION static Gradient<Real, Dim> physical(const Reader& element,
                                                                  const Gradient<Real, Dim>& stored) {
    return element.is_curved() ? stored : element.affine_metric().to_physical(stored);
  }

  KOKKOS_FORCEINLINE_FUNCTION Gradient<Real, Dim> gradient_on_face(const Column& column, int row) const {
    if (rows.face_gradients >= 0) return column.by_axis(rows.face_gradients + row, mesh.shape.face_row_count);
    Gradient<Real, Dim> gradient{};
    mesh.shape.to_faces.for_each(row, [&](int point, double weight) {
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] +=
          static_cast<Real>(weight) * column[rows.gradients + axis * mesh.shape.points + point];
    });
    return gradient;
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_face_flux(const Column& column, const Reader& element, int row) const {
    Values flux{};
    if (const Link link = element.own(row); link.exists()) {
      Real* slot = element.own_slot(link, row);
      const Values across = in_slot(slot);
      const Values stored = column[rows.faces + row];
      const auto gradient = [&] { return physical(element, gradient_on_face(column, row)); };
      // With viscosity the row holds the jump, from which this side's value comes back.
      flux = viscous ? face_share<true>(physics, link, across - 1 / ldg_share(link, physics.ldg_beta) * stored, across,
                                        element.outward_area(row), gradient)
                     : face_share<false>(physics, link, stored, across, element.outward_area(row), gradient);
      scatter(flux, slot, mesh.shape.slot_points);
    }
    column.set(rows.faces + row, flux);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_volume_flux(const Column& column, const Reader& element, int point) const {
    const Fluid<Real, Dim> fluid(physics.gas, column[rows.flux_solution + point]);
    const Diffusion<Real, Dim> diffusion(
        physics.gas, fluid,
        viscous ? physical(element, column.by_axis(rows.fluxes + point, mesh.shape.flux_points))
                : Gradient<Real, Dim>{});
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
      const Vector<Real, Dim> area = element.flux_area(axis, point);
      Values flux = inviscid_flux(fluid, area);
      if (viscous) diffusion.add_flux(fluid, area, flux);
      column.set(rows.fluxes + axis * mesh.shape.flux_points + point, flux);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void store(const Column& column, const Reader& element, int point) const {
    stage.store(element.in_register(point), mesh.shape.points, element.state(stage.input, point),
                element.metric(point).inverse_volume, column[rows.solution + point]);
  }

  KOKKOS_FORCEINLINE_FUNCTION void collect_neighbour_flux(const Column& column, const Reader& element, int row) const {
    const Link link = element.other(row);
    column.set(rows.faces + row, link.exists() ? in_slot(element.other_slot(link, row)) : Values{});
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_neighbour_fluxes(const Column& column, const Reader& element, int index,
                                                        int point) const {
    const Values state = element.state(stage.output, point) +
                         stage.step * element.metric(point).inverse_volume * column[rows.solution + point];
    scatter(state, stage.output + element.in_register(point), mesh.shape.points);
    column.set(rows.solution + point, state);
    fault.check(state, index);
  }

  KOKKOS_FORCEINLINE_FUNCTION void publish_face_value(const Column& column, const Reader& element, int row) const {
    const Link link = element.other(row);
    if (link.exists()) scatter(column[rows.faces + row], element.other_slot(link, row), mesh.shape.slot_points);
  }
};

}  // namespace yoke::flow
