#pragma once

#include <yoke/fr/implicit/tables.hpp>
#include <yoke/fr/kernels/gradient.hpp>
#include <yoke/fr/kernels/stage_rate.hpp>
#include <yoke/fr/pointwise/face.hpp>

// Differentiates the pointwise mathematics by finite differences, so that a system gives no derivatives. Each kernel
// takes one point a thread. Its loop starts with the state as it is, so that the system's code is inlined once.
namespace yoke::fr {

template <class Pde>
YOKE_HOST_DEVICE constexpr SlopeLayout slope_layout() {
  constexpr int dim = Pde::dim;
  return {dim,
          Pde::evolved,
          Pde::needs_gradient ? dim : 0,
          Pde::gives_product ? dim : 0,
          Pde::diffuses ? dim : 0,
          Pde::is_conservative ? 1 : 2};
}

/// The step of one variable, and 0 for the others. For a variable below 0 it is all 0.
template <class Pde>
KOKKOS_FORCEINLINE_FUNCTION typename Pde::Values difference_in(const SlopeTables& tables, int variable) {
  typename Pde::Values change{};
  YOKE_UNROLL for (int v = 0; v < Pde::evolved; ++v) change[v] =
      v == variable ? SlopeTables::step * tables.scales[v] : 0;
  return change;
}

/// What turns the change in each output into an entry of a matrix.
template <class Pde>
KOKKOS_FORCEINLINE_FUNCTION typename Pde::State slope_factors(const SlopeTables& tables) {
  typename Pde::State factors;
  YOKE_UNROLL for (int v = 0; v < Pde::evolved; ++v) factors[v] =
      tables.scales[v] > 0 ? tables.inverse_unit / (SlopeTables::step * tables.scales[v]) : 0;
  return factors;
}

template <int V>
KOKKOS_FORCEINLINE_FUNCTION void store_slope(const Vector<double, V>& factors, const Vector<double, V>& change,
                                             float* column) {
  YOKE_UNROLL for (int v = 0; v < V; ++v) column[v] = static_cast<float>(factors[v] * change[v]);
}

template <class Pde>
KOKKOS_FORCEINLINE_FUNCTION typename Pde::Gradient& stored_gradient(const SlopeTables& tables, std::int64_t point) {
  return reinterpret_cast<typename Pde::Gradient*>(tables.gradients)[point];
}

template <class Pde>
struct GradientKernel {
  SlopeTables tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const int points = tables.view.mesh.shape.points;
    const ReaderFor<double, Pde> element(tables.view.mesh, index / points);
    stored_gradient<Pde>(tables, index) =
        CorrectedGradient<double, Pde, false>{tables.view, pde, element}.at(static_cast<int>(index % points));
  }
};

template <class Pde>
struct VolumeSlopeKernel {
  SlopeTables tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    using State = typename Pde::State;
    constexpr int Dim = Pde::dim, V = Pde::evolved;
    constexpr SlopeLayout layout = slope_layout<Pde>();
    const MeshTables<double>& mesh = tables.view.mesh;
    const int points = mesh.shape.points;
    const auto point = static_cast<int>(index % points);
    const ReaderFor<double, Pde> element(mesh, index / points);
    const auto metric = element.metric(point);
    const auto values_at = [&](int other) { return element.values(tables.view.solution, other); };
    const typename Pde::Values present = values_at(point);
    const State factors = slope_factors<Pde>(tables);
    float* slopes = tables.in_volume + (index - std::int64_t{tables.first_element} * points) * layout.volume_size();

    Vector<State, 1 + Dim> unmoved{};
    constexpr int columns = layout.volume_inputs() * V;
    YOKE_NO_UNROLL for (int column = -1; column < columns; ++column) {
      const int input = column / V, variable = column % V;
      const auto change = difference_in<Pde>(tables, variable);
      const auto if_input = [&](int which) { return (input == which ? 1.0 : 0.0) * change; };
      const typename Pde::Values values = present + if_input(0);
      typename Pde::Gradient gradient{};
      if constexpr (Pde::needs_gradient) {
        YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) gradient[axis] = if_input(1 + axis);
        gradient = stored_gradient<Pde>(tables, index) + metric.to_physical(gradient);
      }
      State other = added_rate(pde, tables.added, mesh.relaxation, element.relaxation_place(), point, points, values);
      if constexpr (Pde::has_derivative_terms) {
        other += derivative_terms(pde, values, gradient, element.filter_width(), metric, [&](int axis) {
          return mesh.shape.own_slope<double>(axis, point, values_at) + if_input(1 + layout.gradients + axis);
        });
      }
      Vector<State, 1 + Dim> outputs;
      outputs[0] = -1 / metric.inverse_volume * time_derivative(pde, values, State{}, 0, other, true);
      volume_fluxes(
          pde, values, gradient, element.filter_width(), [&](int axis) { return metric.areas[axis]; },
          [&](int axis, const State& flux) { outputs[1 + axis] = flux; });
      if (column < 0) {
        unmoved = outputs;
        continue;
      }
      YOKE_UNROLL for (int output = 0; output <= Dim; ++output) store_slope(
          factors, outputs[output] - unmoved[output], slopes + ((input * (1 + Dim) + output) * V + variable) * V);
    }
  }
};

/// The gradient on a face is corrected for the jumps on all of its element's faces, which couples that element's
/// neighbours to each other. Here it responds only to the jump at its own point, as in an interior penalty method.
template <class Pde>
struct FaceSlopeKernel {
  SlopeTables tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    using Values = typename Pde::Values;
    constexpr int Dim = Pde::dim, V = Pde::evolved;
    constexpr SlopeLayout layout = slope_layout<Pde>();
    const SolutionView<double>& view = tables.view;
    const ShapeTables& shape = view.mesh.shape;
    const auto row = static_cast<int>(index % shape.flux_point_count);
    const std::int64_t number = index / shape.flux_point_count;
    const ReaderFor<double, Pde> element(view.mesh, number);
    const Link link = element.own(row);
    if (!link.exists()) return;
    const FluxPoint& on = shape.flux_points[row];
    const Values inside = element.values_at_sample(view.solution, shape.points + row);
    const Values across = element.read_own(view.states, link, row);
    const auto area = element.outward_area(row);
    typename Pde::Gradient present{};
    Vector<typename Pde::Direction, Dim> axes{};  // The gradients of the reference coordinates.
    typename Pde::Direction per_jump{};           // What a unit of the jump adds to the gradient.
    if constexpr (Pde::diffuses) {
      shape.to_faces.for_each(row, [&](int point, double weight) {
        const auto metric = element.metric(point);
        YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) {
          present[axis] += weight * stored_gradient<Pde>(tables, number * shape.points + point)[axis];
          axes[axis] += weight * metric.inverse_volume * metric.areas[axis];
        }
      });
      YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) per_jump +=
          view.ldg.weight(link.role()) * tables.face_lifts[on.face] * on.normal[axis] * axes[axis];
    }
    const auto factors = slope_factors<Pde>(tables);
    const std::int64_t record = tables.own_records[element.side(on.face)];
    float* slopes = tables.on_faces + (record * shape.trace_points + on.point) * layout.face_size();

    typename Pde::FaceFlux unmoved{};
    constexpr int columns = (layout.across() + 1) * V;
    YOKE_NO_UNROLL for (int column = -1; column < columns; ++column) {
      const int input = column / V, variable = column % V;
      const Values change = difference_in<Pde>(tables, variable);
      const double here = input == 0 ? 1 : 0, there = input == layout.across() ? 1 : 0;
      const auto flux = face_flux(pde, view.ldg, link.role(), inside + here * change, across + there * change, area,
                                  element.central_inverse_volume(), element.filter_width(), [&] {
                                    auto direction = (there - here) * per_jump;
                                    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) direction +=
                                        (input == 1 + axis ? 1.0 : 0.0) * axes[axis];
                                    auto gradient = present;
                                    YOKE_UNROLL for (int i = 0; i < Dim; ++i) gradient[i] += direction[i] * change;
                                    return gradient;
                                  });
      if (column < 0) {
        unmoved = flux;
        continue;
      }
      float* first = slopes + (input * layout.sides * V + variable) * V;
      store_slope(factors, left_of(flux) - left_of(unmoved), first);
      if constexpr (!Pde::is_conservative) store_slope(factors, right_of(flux) - right_of(unmoved), first + V * V);
    }
  }
};

}  // namespace yoke::fr
