#pragma once

#include "deck/inputs.hpp"
#include "kernels/face_share.hpp"
#include "kernels/tables.hpp"

namespace yoke::flow {

/// One element of any shape and order, read as `Number`s. A sample is a solution point, or `points` plus a face row.
template <class Real, int Dim, class Number = double>
class ElementReader {
 public:
  static constexpr int V = Dim + 2;
  using Values = State<Number, Dim>;

  KOKKOS_FORCEINLINE_FUNCTION ElementReader(const MeshTables<Real>& mesh, std::int64_t element)
      : mesh_(mesh), shape_(mesh.shape), element_(element), curved_(mesh.any_curved ? mesh.curved[element] : -1) {}

  KOKKOS_FORCEINLINE_FUNCTION std::int64_t in_register(int point) const { return element_ * V * shape_.points + point; }
  KOKKOS_FORCEINLINE_FUNCTION std::int64_t side(int face) const { return element_ * shape_.faces + face; }
  KOKKOS_FORCEINLINE_FUNCTION bool is_curved() const { return curved_ >= 0; }

  KOKKOS_FORCEINLINE_FUNCTION Values state(const Real* solution, int point) const {
    return gather<Number, V>(solution + in_register(point), shape_.points);
  }

  KOKKOS_INLINE_FUNCTION Values state_on_face(const Real* solution, int row) const {
    Values sum{};
    shape_.to_faces.for_each(
        row, [&](int point, double weight) { sum += static_cast<Number>(weight) * state(solution, point); });
    return sum;
  }

  KOKKOS_FORCEINLINE_FUNCTION Link own(int row) const { return mesh_.own[side(shape_.face_rows[row].face)]; }
  KOKKOS_FORCEINLINE_FUNCTION Link other(int row) const { return mesh_.other[side(shape_.face_rows[row].face)]; }
  KOKKOS_FORCEINLINE_FUNCTION Real* own_slot(Link link, int row) const {
    return slot(link) + shape_.face_rows[row].point;
  }
  KOKKOS_FORCEINLINE_FUNCTION Real* other_slot(Link link, int row) const {
    return slot(link) + shape_.face_rows[row].across[link.orientation()];
  }

  KOKKOS_FORCEINLINE_FUNCTION Metric<Number, Dim> affine_metric() const {
    return {mesh_.affine_metrics + element_ * metric_size(Dim), 1};
  }

  KOKKOS_FORCEINLINE_FUNCTION Metric<Number, Dim> metric(int point) const {
    return is_curved() ? Metric<Number, Dim>(curved_record() + point, shape_.points) : affine_metric();
  }

  KOKKOS_FORCEINLINE_FUNCTION Vector<Number, Dim> flux_area(int axis, int flux_point) const {
    if (!is_curved()) return gather<Number, Dim>(mesh_.affine_metrics + element_ * metric_size(Dim) + axis * Dim, 1);
    return gather<Number, Dim>(
        curved_record() + mesh_.layout.flux_areas() + axis * Dim * shape_.flux_points + flux_point, shape_.flux_points);
  }

  KOKKOS_FORCEINLINE_FUNCTION Vector<Number, Dim> outward_area(int row) const {
    const FaceRow& on = shape_.face_rows[row];
    if (is_curved())
      return gather<Number, Dim>(curved_record() + mesh_.layout.face_area(on.face) + on.point, shape_.slot_points);
    Vector<Number, Dim> area{};
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) area +=
        static_cast<Number>(on.normal[axis]) * flux_area(axis, 0);
    return area;
  }

  /// A point's weight in an integral.
  KOKKOS_INLINE_FUNCTION double volume(int point) const { return shape_.weights[point] / metric(point).inverse_volume; }

  /// Writes x, y and z.
  KOKKOS_INLINE_FUNCTION void locate(int sample, double* position) const {
    // Working from one corner leaves a coordinate that all corners share exact.
    const double* corners = mesh_.corners + element_ * shape_.corners * Dim;
    Vector<double, Dim> sum{};
    for (int corner = 1; corner < shape_.corners; ++corner) {
      sum += shape_.corner_weights[sample * shape_.corners + corner] *
             (gather<double, Dim>(corners + corner * Dim, 1) - gather<double, Dim>(corners, 1));
    }
    if (const std::int64_t place = mesh_.bulged[element_]; place >= 0) {
      sum += gather<double, Dim>(mesh_.bulges + (place * shape_.samples() + sample) * Dim, 1);
    }
    position[2] = 0;
    scatter(sum + gather<double, Dim>(corners, 1), position, 1);
  }

  /// From the element's own value at a face row to the common one. The slots must hold face values. Without them, as
  /// for the Euler equations at a boundary, there is none.
  KOKKOS_INLINE_FUNCTION State<double, Dim> jump(const Real* solution, int row, double ldg_beta) const {
    const Link link = own(row);
    if (!link.exists()) return {};
    return ldg_share(link, ldg_beta) *
           (gather<double, V>(own_slot(link, row), shape_.slot_points) - state_on_face(solution, row));
  }

  /// The gradient that the viscous flux uses.
  template <class JumpAt>
  KOKKOS_INLINE_FUNCTION Gradient<double, Dim> corrected_gradient(const Real* solution, int point,
                                                                  const JumpAt& jump_at) const {
    Gradient<double, Dim> reference{};
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
      shape_.gradient.for_each(axis * shape_.points + point, [&](int sample, double weight) {
        reference[axis] +=
            weight * (sample < shape_.points ? state(solution, sample) : jump_at(sample - shape_.points));
      });
    }
    return metric(point).to_physical(reference);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION Real* slot(Link link) const {
    return mesh_.slots + link.slot() * (V * shape_.slot_points);
  }
  KOKKOS_FORCEINLINE_FUNCTION const Real* curved_record() const {
    return mesh_.curved_metrics + std::int64_t{curved_} * mesh_.layout.size();
  }

  const MeshTables<Real>& mesh_;
  const ShapeTables& shape_;
  std::int64_t element_;
  int curved_;
};

template <int Dim>
KOKKOS_INLINE_FUNCTION void set_state_inputs(const Fluid<double, Dim>& fluid, double* inputs) {
  inputs[InputState + int{GivenRho}] = fluid.density();
  scatter(fluid.velocity, inputs + InputState + GivenU, 1);
  inputs[InputState + int{GivenP}] = fluid.pressure;
}

template <int Dim>
KOKKOS_INLINE_FUNCTION void set_gradient_inputs(const Gas<double>& gas, const Fluid<double, Dim>& fluid,
                                                const Gradient<double, Dim>& gradient, double* inputs) {
  YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
    const auto slope = primitive_slope(fluid, gradient[axis]);
    State<double, 3> primitive{};
    primitive[GivenRho] = gradient[axis][0];
    scatter(slope.velocity, &primitive[GivenU], 1);
    primitive[GivenP] = fluid.pressure * fluid.inverse_density * gradient[axis][0] +
                        (gas.gamma - 1) * fluid.density() * slope.internal_energy;
    scatter(primitive, inputs + InputGradient + axis, 3);
  }
}

}  // namespace yoke::flow
