#pragma once

#include <yoke/fr/kernels/stage_tables.hpp>
#include <yoke/fr/kernels/tables.hpp>

namespace yoke::fr {

/// What a stage's source terms and a sponge add to the time derivative at one point of an element with `points` of
/// them. `sponge_place` is the element's.
template <class Pde, class Real>
KOKKOS_FORCEINLINE_FUNCTION typename Pde::Values source_rate(const Pde& pde, const StageTables<Real>& stage,
                                                             const SpongeTables<Real>& sponge,
                                                             std::int64_t sponge_place, int point, int points,
                                                             const typename Pde::Values& values) {
  typename Pde::State rate{};
  if (sponge_place >= 0) {
    const auto target =
        sponge.has_uniform_target
            ? gather<Real, Pde::evolved>(sponge.targets, 1)
            : gather<Real, Pde::evolved>(sponge.targets + sponge_place * Pde::evolved * points + point, points);
    rate = sponge.strengths[sponge_place * points + point] * (target - Pde::state_of(values));
  }
  if (stage.source_term_count > 0) {
    const auto primitives = pde.to_primitive(pde.local(values));
    YOKE_NO_UNROLL for (int k = 0; k < stage.source_term_count; ++k) {
      const SourceTerm<Real> term = stage.source_terms[k];
      Real value = term.coefficient;
      YOKE_UNROLL for (int v = 0; v < Pde::stored; ++v) {
        if ((term.factors >> v & 1) != 0) value *= primitives[v];
      }
      // An `if` would become an index, which moves the rates out of a GPU's registers.
      YOKE_UNROLL for (int v = 0; v < Pde::evolved; ++v) rate[v] += v == term.variable ? value : 0;
    }
  }
  return Pde::with_fixed(rate);
}

}  // namespace yoke::fr
