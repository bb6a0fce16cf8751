#pragma once

#include <yoke/fr/scheme/link.hpp>

namespace yoke::fr {

enum class Holding { States, Fluxes };

/// A rank's traces, while they hold one of the two. The kernel that reads one kind writes the other in its place: see
/// scheme/link.hpp.
template <class Real, Holding What>
struct Traces {
  Real* data;

  YOKE_INLINE Traces<Real, What == Holding::States ? Holding::Fluxes : Holding::States> overwritten() const {
    return {data};
  }
};

template <class Real>
using FaceStates = Traces<Real, Holding::States>;
template <class Real>
using FaceFluxes = Traces<Real, Holding::Fluxes>;

/// One flux point of one trace.
struct TracePoint {
  Link link;
  int point;
  int stride;  ///< The points that a trace has room for.

  YOKE_INLINE std::int64_t offset(int variables) const { return link.trace() * (variables * stride) + point; }
};

template <class Number, int V, class Real, Holding What>
YOKE_INLINE Vector<Number, V> read_trace(Traces<Real, What> traces, const TracePoint& at) {
  return gather<Number, V>(traces.data + at.offset(V), at.stride);
}

template <class Number, int V, class Real, Holding What>
YOKE_INLINE void write_trace(Traces<Real, What> traces, const TracePoint& at, const Vector<Number, V>& values) {
  scatter(values, traces.data + at.offset(V), at.stride);
}

}  // namespace yoke::fr
