#pragma once

#include "deck/inputs.hpp"
#include "kernels/tables.hpp"

namespace yoke::flow {

/// One element, for the kernels that evaluate a deck's expressions. They run seldom or over few points, so they take
/// the order at run time and work in double.
template <class Real, int Dim>
class ElementReader {
 public:
  static constexpr int V = Dim + 2;
  using Values = State<double, Dim>;

  KOKKOS_INLINE_FUNCTION ElementReader(const MeshTables<Real>& mesh, std::int64_t element)
      : mesh_(mesh), line_(*mesh.line), element_(element), n_(line_.points), points_(power(n_, Dim)) {}

  KOKKOS_INLINE_FUNCTION std::int64_t in_register(int point) const { return element_ * V * points_ + point; }

  KOKKOS_INLINE_FUNCTION Values state(const Real* solution, int point) const {
    return gather<double, V>(solution + in_register(point), points_);
  }

  KOKKOS_INLINE_FUNCTION Real* slot(Link link, int face_point) const {
    return mesh_.slots + link.slot() * V * face_points() + face_point;
  }

  KOKKOS_INLINE_FUNCTION int face_points() const { return power(n_, Dim - 1); }

  KOKKOS_INLINE_FUNCTION Metric<double, Dim> metric(int point) const {
    if (is_curved()) return {curved_record() + point, points_};
    return {mesh_.affine_metrics + element_ * metric_size(Dim), 1};
  }

  /// A point's weight in an integral.
  KOKKOS_INLINE_FUNCTION double volume(int point) const {
    double weight = 1 / metric(point).inverse_volume;
    for (int axis = 0; axis < Dim; ++axis) weight *= line_.weight[index_along(n_, axis, point)];
    return weight;
  }

  /// Writes x, y and z of a solution point or, with `face`, of the end of its line on that face.
  KOKKOS_INLINE_FUNCTION void locate(int point, int face, double* position) const {
    Vector<double, Dim> sum{};
    for (int corner = 0; corner < 1 << Dim; ++corner) {
      double weight = 1;
      for (int axis = 0; axis < Dim; ++axis) {
        const bool on_face = face >= 0 && axis == face / 2;
        const double at = on_face ? 2.0 * (face % 2) - 1 : line_.node[index_along(n_, axis, point)];
        weight *= ((corner >> axis & 1) != 0 ? 1 + at : 1 - at) / 2;
      }
      sum += weight * gather<double, Dim>(mesh_.corners + ((element_ << Dim) + corner) * Dim, 1);
    }
    position[2] = 0;
    scatter(sum, position, 1);
  }

  /// Interpolates `value_at(point)` to a point of a face.
  template <class Source>
  KOKKOS_INLINE_FUNCTION auto to_face(int face, int face_point, const Source& value_at) const {
    const int start = line_start(n_, face / 2, face_point);
    decltype(value_at(0)) sum{};
    for (int i = 0; i < n_; ++i) sum += line_.at_end[from_end(face, i)] * value_at(start + i * power(n_, face / 2));
    return sum;
  }

  KOKKOS_INLINE_FUNCTION Vector<double, Dim> outward_area(int face, int face_point) const {
    if (!is_curved()) return (2.0 * (face % 2) - 1) * metric(0).areas[face / 2];
    return gather<double, Dim>(curved_record() + CurvedLayout{Dim, n_}.face_area(face) + face_point, face_points());
  }

  /// The gradient that the viscous flux uses. The slots must hold face values. Without them, as for the Euler
  /// equations at a boundary, there is no correction.
  KOKKOS_INLINE_FUNCTION Gradient<double, Dim> corrected_gradient(const Real* solution, int point,
                                                                  double ldg_beta) const {
    Gradient<double, Dim> reference{};
    for (int axis = 0; axis < Dim; ++axis) {
      const int i = index_along(n_, axis, point);
      const int line = line_through(n_, axis, point);
      for (int j = 0; j < n_; ++j)
        reference[axis] += line_.derivative[i][j] * state(solution, point + (j - i) * power(n_, axis));
      for (int face = 2 * axis; face < 2 * axis + 2; ++face) {
        const Link link = mesh_.own[element_ * 2 * Dim + face];
        if (!link.exists()) continue;
        const double share = link.role() == Role::Left    ? 0.5 + ldg_beta
                             : link.role() == Role::Right ? 0.5 - ldg_beta
                                                          : 1;
        const Values inner = to_face(face, line, [&](int at) { return state(solution, at); });
        reference[axis] += (2.0 * (face % 2) - 1) * share * line_.lift[from_end(face, i)] *
                           (gather<double, V>(slot(link, line), face_points()) - inner);
      }
    }
    return metric(point).to_physical(reference);
  }

 private:
  KOKKOS_INLINE_FUNCTION bool is_curved() const { return mesh_.curved[element_] >= 0; }

  KOKKOS_INLINE_FUNCTION const Real* curved_record() const {
    return mesh_.curved_metrics + std::int64_t{mesh_.curved[element_]} * CurvedLayout{Dim, n_}.size();
  }

  KOKKOS_INLINE_FUNCTION int from_end(int face, int i) const { return face % 2 == 0 ? i : n_ - 1 - i; }

  const MeshTables<Real>& mesh_;
  const ReferenceLine& line_;
  std::int64_t element_;
  int n_;
  int points_;
};

template <int Dim>
KOKKOS_INLINE_FUNCTION void set_state_inputs(const Fluid<double, Dim>& fluid, double* inputs) {
  inputs[InputState + GivenRho] = fluid.density();
  scatter(fluid.velocity, inputs + InputState + GivenU, 1);
  inputs[InputState + GivenP] = fluid.pressure;
}

template <int Dim>
KOKKOS_INLINE_FUNCTION void set_gradient_inputs(const Gas<double>& gas, const Fluid<double, Dim>& fluid,
                                                const Gradient<double, Dim>& gradient, double* inputs) {
  for (int axis = 0; axis < Dim; ++axis) {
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
