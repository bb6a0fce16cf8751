#pragma once

#include <yoke/fr/general/point_terms.hpp>
#include <yoke/fr/scheme/workspace_layout.hpp>

namespace yoke::fr {

/// The pointwise parts of a stage, in their order. Each has a task for every row of one kind. From `Collect` on, the
/// workspace has no columns for the fixed values.
enum class Phase { Load, Jump, Transform, DerivativeTerms, FaceFlux, VolumeFlux, Store, Collect, Update, FillTraces };
inline constexpr int phase_count = 10;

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
/// arrive. A driver runs its phases and operators on a workspace.
template <class Pde, class Reader = ReaderFor<typename Pde::Real, Pde>>
struct GeneralStage : PointTerms<Pde, Reader> {
  using Terms = PointTerms<Pde, Reader>;
  using Real = typename Pde::Real;
  using Values = typename Pde::Values;
  using Gradient = typename Pde::Gradient;
  static constexpr int Dim = Pde::dim;
  using Column = WorkspaceColumn<Real, Dim, Pde::stored>;
  using Terms::mesh;

  WorkspaceLayout rows;

  static GeneralStage of(const Pde& pde, const StageArguments<LaneType<Real>>& with, const WorkspaceLayout& rows) {
    return {Terms::of(pde, with), rows};
  }

  YOKE_MAY_CALL_HOST_CODE
  template <class Driver>
  KOKKOS_FORCEINLINE_FUNCTION void compute_fluxes(const Driver& driver) const {
    const ShapeTables& shape = mesh.shape;
    const bool over_integrates = rows.quadrature_solution != rows.solution;
    driver.template run<Phase::Load>(shape.points);
    driver.apply(Product::ToFaces, rows.solution, rows.faces);
    if constexpr (Pde::needs_gradient) {
      driver.template run<Phase::Jump>(shape.flux_point_count);
      driver.apply(Product::Gradient, rows.solution, rows.gradients);
      if (mesh.any_curved) driver.template run<Phase::Transform>(shape.points);
    }
    if constexpr (Pde::has_derivative_terms) driver.template run<Phase::DerivativeTerms>(shape.points);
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

  YOKE_MAY_CALL_HOST_CODE
  template <class Driver>
  KOKKOS_FORCEINLINE_FUNCTION void update(const Driver& driver) const {
    if (this->parts.adds_fluxes) {
      driver.template run<Phase::Collect>(mesh.shape.flux_point_count);
      driver.apply(Product::Lift, rows.faces, rows.solution);
    }
    driver.template run<Phase::Update>(mesh.shape.points);
    if (!this->parts.interpolates) return;
    driver.apply(Product::ToFaces, rows.solution, rows.faces);
    driver.template run<Phase::FillTraces>(mesh.shape.flux_point_count);
  }

  template <Phase Which, class AnyColumn>
  KOKKOS_FORCEINLINE_FUNCTION void run(const AnyColumn& column, int index, int row) const {
    const Reader element(mesh, index);
    [[maybe_unused]] const int point = rows.solution + row, on_face = rows.faces + row;
    if constexpr (Which == Phase::Load) column.set(point, element.values(this->stage.input, row));
    if constexpr (Which == Phase::Jump) find_jump(column, element, row);
    if constexpr (Which == Phase::Transform) transform_gradient(column, element, row);
    if constexpr (Which == Phase::DerivativeTerms) keep_derivative_terms(column, element, row, element.filter_width());
    if constexpr (Which == Phase::FaceFlux) find_face_flux(column, element, row, element.filter_width());
    if constexpr (Which == Phase::VolumeFlux) find_volume_flux(column, element, row, element.filter_width());
    if constexpr (Which == Phase::Store) {
      this->store(element, row, element.values(this->stage.input, row), column[point],
                  Pde::has_derivative_terms ? column[rows.derivative_terms + row] : Values{});
    }
    if constexpr (Which == Phase::Collect) column.set(on_face, this->neighbour_flux(element, row));
    if constexpr (Which == Phase::Update) {
      column.set(point, this->parts.adds_fluxes ? this->add_lifted(element, index, row, column[point])
                                                : this->read_output(element, index, row));
    }
    if constexpr (Which == Phase::FillTraces) element.write_other(this->states, row, column[on_face]);
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_jump(const Column& column, const Reader& element, int row) const {
    column.set(rows.faces + row, this->jump(element, row, column[rows.faces + row]));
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

  KOKKOS_FORCEINLINE_FUNCTION void keep_derivative_terms(const Column& column, const Reader& element, int point,
                                                         typename Pde::Real filter_width) const {
    Gradient gradient{};
    if constexpr (Pde::source_reads_gradient)
      gradient = physical(element, column.by_axis(rows.gradients + point, mesh.shape.points));
    column.set(rows.derivative_terms + point,
               this->find_derivative_terms(element, point, gradient, filter_width,
                                           [&](int other) { return column[rows.solution + other]; }));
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
    column.set(rows.faces + row,
               Pde::with_fixed(this->outward_flux(
                   element, row, column[rows.faces + row], Pde::diffuses ? element.central_inverse_volume() : Real(0),
                   filter_width, [&] { return physical(element, gradient_on_face(column, row)); })));
  }

  KOKKOS_FORCEINLINE_FUNCTION void find_volume_flux(const Column& column, const Reader& element, int point,
                                                    Real filter_width) const {
    const int points = mesh.shape.quadrature_points;
    Gradient gradient{};
    if constexpr (Pde::diffuses) gradient = physical(element, column.by_axis(rows.fluxes + point, points));
    this->find_volume_fluxes(
        element, point, column[rows.quadrature_solution + point], gradient, filter_width,
        [&](int axis, const Values& flux) { column.set(rows.fluxes + axis * points + point, flux); });
  }
};

}  // namespace yoke::fr
