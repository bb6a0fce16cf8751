#pragma once

#include <cstdint>
#include <yoke/fr/system/vector.hpp>

namespace yoke::fr {

/// What the last phase of the kernels makes of the right-hand side f. As a Runge-Kutta stage it is
///
///     base = input + sum of weight (term - input);  output = base + step f(input)
///
/// and with no terms, a step of 1 and an `input_weight` of 0 the output is f itself.
template <class Real>
struct StageTables {
  static constexpr int max_terms = 3;

  const Real* input;
  Real* output;
  Real* kept_base;     ///< Where to store `base`, or null.
  const Real* source;  ///< The deck's, which the operator fills in.
  const Real* terms[max_terms];
  Real weights[max_terms];
  Real step;
  Real input_weight = 1;

  static StageTables for_rate(const Real* solution, Real* rate) {
    return {solution, rate, nullptr, nullptr, {}, {}, 1, 0};
  }
  /// A stage that changes nothing.
  static StageTables of_no_length(const Real* input, Real* output) {
    return {input, output, nullptr, nullptr, {}, {}, 0, 1};
  }

  /// For a block that starts this far into the registers.
  StageTables from(std::int64_t offset) const {
    const auto moved = [&](auto* pointer) { return pointer == nullptr ? pointer : pointer + offset; };
    StageTables tables{moved(input), moved(output), moved(kept_base), moved(source), {}, {}, step, input_weight};
    for (int term = 0; term < max_terms; ++term) {
      tables.terms[term] = moved(terms[term]);
      tables.weights[term] = weights[term];
    }
    return tables;
  }

  /// Writes the output at one point, from the input there and the divergence in the reference element.
  template <int V>
  YOKE_INLINE void store(std::int64_t at, int stride, const Vector<Real, V>& state, Real inverse_volume,
                         const Vector<Real, V>& divergence) const {
    Vector<Real, V> change{};
    YOKE_UNROLL for (int term = 0; term < max_terms; ++term) {
      if (terms[term] != nullptr) change += weights[term] * (gather<Real, V>(terms[term] + at, stride) - state);
    }
    if (kept_base != nullptr) scatter(state + change, kept_base + at, stride);
    if (source != nullptr) change += step * gather<Real, V>(source + at, stride);
    scatter(input_weight * state + (change - step * inverse_volume * divergence), output + at, stride);
  }
};

}  // namespace yoke::fr
