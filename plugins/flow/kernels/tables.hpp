#pragma once

#include <Kokkos_Core.hpp>

#include "element/line.hpp"
#include "element/numbering.hpp"
#include "kernels/shape_tables.hpp"
#include "physics/viscous.hpp"
#include "scheme/link.hpp"
#include "scheme/metric_layout.hpp"
#include "time/tableau.hpp"

namespace yoke::flow {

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
  KOKKOS_FORCEINLINE_FUNCTION Gradient<Real, Dim> to_physical(const Gradient<Real, Dim>& reference) const {
    Gradient<Real, Dim> gradient;
    YOKE_UNROLL for (int i = 0; i < Dim; ++i) {
      gradient[i] = inverse_volume * areas[0][i] * reference[0];
      YOKE_UNROLL for (int d = 1; d < Dim; ++d) gradient[i] += inverse_volume * areas[d][i] * reference[d];
    }
    return gradient;
  }
};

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
  const int* bulged;
  const double* bulges;
  const ReferenceLine* line;
  Real* slots;
  const int* inboxes;
  const int* outboxes;
  Real* mail;  ///< Null without the entropy filter.
  ShapeTables shape;
  CurvedLayout layout;
  bool any_curved;
};

/// A Stage, with its registers and its time step.
template <class Real>
struct StageTables {
  const Real* input;
  Real* output;
  Real* kept_base;
  const Real* source;
  const Real* terms[max_stage_terms];
  Real weights[max_stage_terms];
  Real step;

  /// For a block that starts this far into the registers.
  StageTables from(std::int64_t offset) const {
    const auto moved = [&](auto* pointer) { return pointer == nullptr ? pointer : pointer + offset; };
    StageTables tables{moved(input), moved(output), moved(kept_base), moved(source), {}, {}, step};
    for (int term = 0; term < max_stage_terms; ++term) {
      tables.terms[term] = moved(terms[term]);
      tables.weights[term] = weights[term];
    }
    return tables;
  }

  /// Writes the output at one point, from the input there and the divergence in the reference element.
  template <int V>
  KOKKOS_FORCEINLINE_FUNCTION void store(std::int64_t at, int stride, const Vector<Real, V>& state, Real inverse_volume,
                                         const Vector<Real, V>& divergence) const {
    Vector<Real, V> change{};
    YOKE_UNROLL for (int term = 0; term < max_stage_terms; ++term) {
      if (terms[term] != nullptr) change += weights[term] * (gather<Real, V>(terms[term] + at, stride) - state);
    }
    if (kept_base != nullptr) scatter(state + change, kept_base + at, stride);
    if (source != nullptr) change += step * gather<Real, V>(source + at, stride);
    scatter(state + (change - step * inverse_volume * divergence), output + at, stride);
  }
};

struct ElementRange {
  int first;
  int end;
};

/// Keeps the earliest step, then stage, then element at which any thread found a fault.
struct FaultFlag {
  static constexpr unsigned long long clear = ~0ULL;
  static constexpr int step_shift = 36;
  static constexpr int not_physical = 15;  ///< In place of a stage, and after all of them.

  unsigned long long* first;  ///< Null while kernels are tuned.
  int step;
  int stage;
  int first_element;  ///< Of the block.
  /// At the end of a step. Within one, a stage may pass through a state that is not physical.
  bool needs_physical = false;

  KOKKOS_INLINE_FUNCTION void raise(int element, int in_stage) const {
    const auto moment = 16ULL * static_cast<unsigned>(step) + static_cast<unsigned>(in_stage);
    if (first != nullptr)
      Kokkos::atomic_fetch_min(first, moment << 32 | static_cast<unsigned>(first_element + element));
  }

  template <class Real, int V>
  KOKKOS_FORCEINLINE_FUNCTION void check(const Vector<Real, V>& state, int element) const {
    Real sum = state[0];
    YOKE_UNROLL for (int v = 1; v < V; ++v) sum += state[v];
    const bool is_finite = std::isfinite(sum);
    const bool is_accepted = is_physical(state) || !needs_physical;
    if (!(is_finite && is_accepted)) raise(element, is_finite ? not_physical : stage);
  }

  static bool was_finite(unsigned long long flag) { return (flag >> 32 & 15) == not_physical; }
  static int step_of(unsigned long long flag) { return static_cast<int>(flag >> step_shift); }
  static int element_of(unsigned long long flag) { return static_cast<int>(flag & 0xffffffffU); }
};

}  // namespace yoke::flow
