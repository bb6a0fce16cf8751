#pragma once

#include <yoke/fr/kernels/element_reader.hpp>
#include <yoke/fr/kernels/face_flux.hpp>
#include <yoke/fr/kernels/stage_kernels.hpp>
#include <yoke/fr/kernels/stage_sources.hpp>
#include <yoke/fr/scheme/workspace_layout.hpp>

namespace yoke::fr {

/// The pointwise parts of a stage, in their order. Each has a task for every row of one kind.
enum class Phase { Load, Jump, Transform, FaceFlux, VolumeFlux, Store, Collect, Update, Publish };
inline constexpr int phase_count = 9;

enum class Product { ToFaces, Gradient, Divergence, Lift, ToQuadraturePoints };
inline constexpr int product_count = 5;

/// One element's part of a workspace.
template <class Real, int Dim, int V>
struct WorkspaceColumn {
  Real* first;
  int row_stride;
  int variable_stride;

  KOKKOS_FORCEINLINE_FUNCTION Vector<Real, V> operator[](int row) const {
    return gather<Real, V>(first + row * row_stride, variable_stride);
  }
  KOKKOS_FORCEINLINE_FUNCTION void set(int row, const Vector<Real, V>& values) const {
    scatter(values, first + row * row_stride, variable_stride);
  }

  KOKKOS_FORCEINLINE_FUNCTION Vector<Vector<Real, V>, Dim> by_axis(int row, int rows_for_axis) const {
    Vector<Vector<Real, V>, Dim> gradient;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] = (*this)[row + axis * rows_for_axis];
    return gradient;
  }
};

/// A Runge-Kutta stage on elements of any shape. Like the fused kernels, it is split where the neighbours' fluxes
/// arrive. A driver runs its phases and operators, either as kernels of their own or all in one. With packs, a `Reader`
/// reads one element for each lane.
template <class Pde, class Reader = ElementReader<typename Pde::Real, Pde::dim, Pde::stored, typename Pde::Real>>
struct GeneralStage {
  using Real = typename Pde::Real;
  using Stored = LaneType<Real>;
  using Values = typename Pde::Values;
  using Gradient = typename Pde::Gradient;
  static constexpr int Dim = Pde::dim;
  static constexpr int V = Pde::stored;
  using Column = WorkspaceColumn<Real, Dim, V>;

  MeshTables<Stored> mesh;
  FaceStates<Stored> states;
  FaceFluxes<Stored> fluxes;
  StageTables<Stored> stage;
  Pde pde;
  Ldg<Real> ldg;
  WorkspaceLayout rows;
  FaultFlag fault;

  static GeneralStage of(const Pde& pde, const StageArguments<Stored>& with, const WorkspaceLayout& rows) {
    return {with.mesh, with.states, with.fluxes, with.stage, pde, with.scheme.settings.ldg.template in<Real>(),
            rows,      with.fault};
  }

#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
  template <class Driver>
  KOKKOS_FORCEINLINE_FUNCTION void compute_fluxes(const Driver& driver) const {
    const ShapeTables& shape = mesh.shape;
    const bool over_integrates = rows.quadrature_solution != rows.solution;
    driver.template run<Phase::Load>(shape.points);
    driver.apply(Product::ToFaces, rows.solution, rows.faces);
    if constexpr (Pde::diffuses) {
      driver.template run<Phase::Jump>(shape.flux_point_count);
      driver.apply(Product::Gradient, rows.solution, rows.gradients);
      if (mesh.any_curved) driver.template run<Phase::Transform>(shape.points);
    }
    for (int axis = 0; rows.face_gradients >= 0 && axis < Dim; ++axis) {
      driver.apply(Product::ToFaces, rows.gradients + axis * shape.points,
                   rows.face_gradients + axis * shape.flux_point_count);
    }
    driver.template run<Phase::FaceFlux>(shape.flux_point_count);
    if (over_integrates) driver.apply(Product::ToQuadraturePoints, rows.solution, rows.quadrature_solution);
    for (int axis = 0; over_integrates && Pde::diffuses && axis < Dim; ++axis) {
      driver.apply(Product::ToQuadraturePoints, rows.gradients + axis * shape.points,
                   rows.fluxes + axis * shape.quadrature_points);
    }
    driver.template run<Phase::VolumeFlux>(shape.quadrature_points);
    driver.apply(Product::Divergence, rows.faces, rows.solution);
    driver.template run<Phase::Store>(shape.points);
  }

#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
  template <class Driver>
  KOKKOS_FORCEINLINE_FUNCTION void update(const Driver& driver) const {
    driver.template run<Phase::Collect>(mesh.shape.flux_point_count);
    driver.apply(Product::Lift, rows.faces, rows.solution);
    driver.template run<Phase::Update>(mesh.shape.points);
    driver.apply(Product::ToFaces, rows.solution, rows.faces);
    driver.template run<Phase::Publish>(mesh.shape.flux_point_count);
  }

  /// A kernel without the subgrid model needs fewer registers.
  template <Phase Which, bool Subgrid = true>
  KOKKOS_FORCEINLINE_FUNCTION void run(const Column& column, int index, int row) const {
    const Reader element(mesh, index);
    [[maybe_unused]] const Real width = Subgrid ? element.filter_width() : 0;
    if constexpr (Which == Phase::Load) column.set(rows.solution + row, element.state(stage.input, row));
    if constexpr (Which == Phase::Jump) find_jump(column, element, row);
    if constexpr (Which == Phase::Transform) transform_gradient(column, element, row);
    if constexpr (Which == Phase::FaceFlux) find_face_flux(column, element, row, width);
    if constexpr (Which == Phase::VolumeFlux) find_volume_flux(column, element, row, width);
    if constexpr (Which == Phase::Store) store(column, element, row);
    if constexpr (Which == Phase::Collect) collect_neighbour_flux(column, element, row);
    if constexpr (Which == Phase::Update) add_neighbour_fluxes(column, element, index, row);
    if constexpr (Which == Phase::Publish) publish_face_value(column, element, row);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_jump(const Column& column, const Reader& element, int row) const {
    Values jump{};
    if (const Link link = element.own(row); link.exists()) {
      jump = ldg_weight(link, ldg.beta) * (element.read_own(states, link, row) - column[rows.faces + row]);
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

  KOKKOS_FORCEINLINE_FUNCTION static Gradient physical(const Reader& element, const Gradient& stored) {
    return element.is_curved() ? stored : element.affine_metric().to_physical(stored);
  }

  KOKKOS_FORCEINLINE_FUNCTION Gradient gradient_on_face(const Column& column, int row) const {
    if (rows.face_gradients >= 0) return column.by_axis(rows.face_gradients + row, mesh.shape.flux_point_count);
    Gradient gradient{};
    mesh.shape.to_faces.for_each(row, [&](int point, double weight) {
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] +=
          static_cast<Real>(weight) * column[rows.gradients + axis * mesh.shape.points + point];
    });
    return gradient;
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_face_flux(const Column& column, const Reader& element, int row,
                                                  Real filter_width) const {
    Values flux{};
    if (const Link link = element.own(row); link.exists()) {
      const Values across = element.read_own(states, link, row);
      Values on_face = column[rows.faces + row];
      // With diffusion the row holds the jump, from which this side's value comes back.
      if constexpr (Pde::diffuses) on_face = across - 1 / ldg_weight(link, ldg.beta) * on_face;
      flux = face_flux(pde, ldg, link, on_face, across, element.outward_area(row), filter_width,
                       [&] { return physical(element, gradient_on_face(column, row)); });
      element.write_own(states, link, row, flux);
    }
    column.set(rows.faces + row, flux);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_volume_flux(const Column& column, const Reader& element, int point,
                                                    Real filter_width) const {
    const auto at = pde.local(column[rows.quadrature_solution + point]);
    Gradient gradient{};
    if constexpr (Pde::diffuses)
      gradient = physical(element, column.by_axis(rows.fluxes + point, mesh.shape.quadrature_points));
    const auto diffusion = pde.diffusion(at, gradient, filter_width);
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
      const Vector<Real, Dim> area = element.flux_area(axis, point);
      auto flux = pde.flux(at, area);
      pde.add_diffusive_flux(at, diffusion, area, flux);
      column.set(rows.fluxes + axis * mesh.shape.quadrature_points + point, Pde::with_fixed(flux));
    }
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION void store(const Column& column, const Reader& element, int point) const {
    const Values input = element.state(stage.input, point);
    const Real inverse_volume = element.metric(point).inverse_volume;
    stage.store(element.in_register(point), mesh.shape.points, input, inverse_volume,
                pde.less_source(column[rows.solution + point], input, inverse_volume),
                source_rate(pde, stage, mesh.sponge, element.sponge_place(), point, mesh.shape.points, input));
  }

  KOKKOS_FORCEINLINE_FUNCTION void collect_neighbour_flux(const Column& column, const Reader& element, int row) const {
    const Link link = element.other(row);
    column.set(rows.faces + row,
               link.exists() ? read_trace<Real, V>(fluxes, element.in_others_numbering(link, row)) : Values{});
  }

  KOKKOS_FORCEINLINE_FUNCTION void add_neighbour_fluxes(const Column& column, const Reader& element, int index,
                                                        int point) const {
    const Values state = element.state(stage.output, point) +
                         stage.step * element.metric(point).inverse_volume * column[rows.solution + point];
    scatter(state, stage.output + element.in_register(point), mesh.shape.points);
    column.set(rows.solution + point, state);
    fault.check(pde, state, index);
  }

  KOKKOS_FORCEINLINE_FUNCTION void publish_face_value(const Column& column, const Reader& element, int row) const {
    const Link link = element.other(row);
    if (link.exists())
      write_trace(fluxes.overwritten(), element.in_others_numbering(link, row), column[rows.faces + row]);
  }
};

}  // namespace yoke::fr
