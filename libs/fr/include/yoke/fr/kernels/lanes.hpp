#pragma once

#include <algorithm>
#include <yoke/device.hpp>
#include <yoke/fr/kernels/tables.hpp>

// For kernels in which the lanes of a warp take an element. On the host there is one lane.
namespace yoke::fr {

using LanePolicy = Kokkos::TeamPolicy<ExecutionSpace, Kokkos::Experimental::WorkItemProperty::HintLightWeight_t>;
using Lanes = LanePolicy::member_type;

/// Each element gets this much of the thread's scratch.
template <class Kernel>
void launch_lanes(const char* label, const ExecutionSpace& space, const ElementRange& range, std::size_t scratch_bytes,
                  const Kernel& kernel) {
  const int bytes = static_cast<int>(scratch_bytes) + 16;
  const int elements = on_gpu ? std::clamp(40000 / bytes, 1, 4) : 1;
  LanePolicy teams(space, (range.end - range.first + elements - 1) / elements, elements, on_gpu ? 32 : 1);
  Kokkos::parallel_for(label, teams.set_scratch_size(0, Kokkos::PerThread(bytes)), kernel);
}

/// It may be past the end of the range.
KOKKOS_FORCEINLINE_FUNCTION int element_of(const Lanes& lanes, const ElementRange& range) {
  return range.first + lanes.league_rank() * lanes.team_size() + lanes.team_rank();
}

template <class Body>
KOKKOS_FORCEINLINE_FUNCTION void each_lane(const Lanes& lanes, int count, const Body& body) {
  Kokkos::parallel_for(Kokkos::ThreadVectorRange(lanes, count), body);
}

template <class Number, class Term>
KOKKOS_FORCEINLINE_FUNCTION Number min_over_lanes(const Lanes& lanes, int count, const Term& term) {
  Number lowest = 0;
  Kokkos::parallel_reduce(
      Kokkos::ThreadVectorRange(lanes, count),
      [&](int k, Number& so_far) { so_far = minimum<Number>(so_far, term(k)); }, Kokkos::Min<Number>(lowest));
  return lowest;
}

template <class Number, class Term>
KOKKOS_FORCEINLINE_FUNCTION Number sum_over_lanes(const Lanes& lanes, int count, const Term& term) {
  Number sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::ThreadVectorRange(lanes, count), [&](int k, Number& so_far) { so_far += term(k); },
      Kokkos::Sum<Number>(sum));
  return sum;
}

/// A reduction only shuffles registers, and so does not order the lanes' use of memory.
KOKKOS_FORCEINLINE_FUNCTION void wait_for_lanes() {
#ifdef __CUDA_ARCH__
  __syncwarp();
#endif
}

}  // namespace yoke::fr
