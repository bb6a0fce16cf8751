#pragma once

#include <Kokkos_Core.hpp>
#include <yoke/element/line.hpp>
#include <yoke/element/numbering.hpp>
#include <yoke/fr/kernels/shape_tables.hpp>
#include <yoke/fr/kernels/traces.hpp>
#include <yoke/fr/pointwise/added_rates.hpp>
#include <yoke/fr/pointwise/split_form.hpp>
#include <yoke/fr/scheme/metric_layout.hpp>

namespace yoke::fr {

/// The map of an element at one point: see scheme/metric_layout.hpp.
template <class Real, int Dim>
struct Metric {
  static constexpr int size = metric_size(Dim);

  Vector<Vector<Real, Dim>, Dim> areas;
  Real inverse_volume;

  template <class Stored>
  KOKKOS_FORCEINLINE_FUNCTION Metric(const Stored* first, int stride) {
    YOKE_UNROLL for (int d = 0; d < Dim; ++d, first += Dim * stride) areas[d] = gather<Real, Dim>(first, stride);
    inverse_volume = *first;
  }

  /// From derivatives along the reference axes to derivatives along x, y and z.
  template <class Gradient>
  KOKKOS_FORCEINLINE_FUNCTION Gradient to_physical(const Gradient& reference) const {
    Gradient gradient;
    YOKE_UNROLL for (int i = 0; i < Dim; ++i) {
      gradient[i] = inverse_volume * areas[0][i] * reference[0];
      YOKE_UNROLL for (int d = 1; d < Dim; ++d) gradient[i] += inverse_volume * areas[d][i] * reference[d];
    }
    return gradient;
  }
};

/// What a split form needs of a block.
template <class Real>
struct SplitTables {
  SplitOperators<Real> operators;
  const Real* blending;            ///< Each element's own factor. Null without subcells.
  const Real* neighbour_blending;  ///< As in FaceHalo.
};

/// A state, followed by the `Fixed` values that lie `stride` apart from `first` on.
template <int Fixed, class Number, int V, class Real>
KOKKOS_FORCEINLINE_FUNCTION Vector<Number, V + Fixed> followed_by_fixed(const Vector<Number, V>& state,
                                                                        [[maybe_unused]] const Real* fixed,
                                                                        [[maybe_unused]] std::int64_t first,
                                                                        [[maybe_unused]] int stride) {
  if constexpr (Fixed == 0) {
    return state;
  } else {
    return concatenate(state, gather<Number, Fixed>(fixed + first, stride));
  }
}

/// What every kernel knows of a block. Pointers keep functors small, and DeviceTables owns what they point to.
/// A register of the solution is laid out [element][variable][point].
template <class Real>
struct MeshTables {
  const Link* own;
  const Link* other;
  const Real* affine_metrics;
  const int* curved;
  const Real* curved_metrics;
  const double* corners;
  const int* high_order;
  const double* node_offsets;
  const ReferenceLine* line;
  // For shock capturing, as in FaceHalo.
  const int* bound_received;
  const int* bound_sent;
  Real* neighbour_bounds;  ///< Null without the filter.
  ShapeTables shape;
  CurvedLayout layout;
  bool any_curved;
  SplitTables<Real> split = {};
  Relaxation<Real> relaxation = {};
  const Real* filter_widths = nullptr;  ///< See Equations. Null if they are all 0.
  const Real* fixed = nullptr;          ///< The fixed values, laid out like a register.
  /// The whole rank's fixed values on faces, laid out like the traces while those hold states. They never change.
  const Real* fixed_traces = nullptr;
  int radius_stride = 0;  ///< In an axisymmetric system, from one element's fixed values to the next's.

  /// The state in a trace, with the fixed values that go with it.
  template <class Number, int V, int Fixed>
  KOKKOS_FORCEINLINE_FUNCTION Vector<Number, V + Fixed> values_in(FaceStates<Real> states, const TracePoint& at) const {
    return followed_by_fixed<Fixed>(read_trace<Number, V>(states, at), fixed_traces, at.offset(Fixed), at.stride);
  }

  /// Among the curved records, or -1 for an affine element.
  KOKKOS_FORCEINLINE_FUNCTION int curved_place(std::int64_t element) const { return any_curved ? curved[element] : -1; }

  KOKKOS_FORCEINLINE_FUNCTION Real filter_width(std::int64_t element) const {
    return filter_widths == nullptr ? 0 : filter_widths[element];
  }

  /// The share of the subcells in an element's volume terms: its own factor, or half a neighbour's if that is more.
  KOKKOS_INLINE_FUNCTION Real blending(std::int64_t element) const {
    Real factor = 0;
    for (int face = 0; split.blending != nullptr && face < shape.faces; ++face)
      factor = maximum(factor, blending_beside(element, bound_received[element * shape.faces + face]));
    return factor;
  }
  /// As far as the neighbour that wrote this record goes. A boundary's record stays 0.
  KOKKOS_FORCEINLINE_FUNCTION Real blending_beside(std::int64_t element, int record) const {
    return maximum(split.blending[element], split.neighbour_blending[record] / 2);
  }

  /// 1 over the Jacobian at the element's centre. A kernel that knows `dim` when it is compiled saves registers.
  KOKKOS_FORCEINLINE_FUNCTION Real central_inverse_volume(std::int64_t element, int dim) const {
    return affine_metrics[(element + 1) * metric_size(dim) - 1];
  }

  /// A solution point's weight in an integral over the mesh.
  KOKKOS_INLINE_FUNCTION double volume(std::int64_t element, int point) const {
    const std::int64_t place = curved_place(element);
    return shape.weights[point] / (place >= 0 ? curved_metrics[place * layout.size() + layout.inverse_volume() + point]
                                              : central_inverse_volume(element, layout.dim));
  }
  /// The same over the domain, which an axisymmetric mesh sweeps out round its axis.
  KOKKOS_INLINE_FUNCTION double swept_volume(std::int64_t element, int point) const {
    return volume(element, point) * (radius_stride > 0 ? 2 * M_PI * fixed[element * radius_stride + point] : 1);
  }
};

struct ElementRange {
  int first;
  int end;
};

}  // namespace yoke::fr
