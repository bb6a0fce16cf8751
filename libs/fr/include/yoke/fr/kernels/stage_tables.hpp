#pragma once

#include <cstdint>
#include <yoke/fr/scheme/source_terms.hpp>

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
  Real* kept_base;  ///< Where to store `base`, or null.

  const Real* terms[max_terms];
  Real weights[max_terms];
  Real step;
  Real input_weight = 1;
  // The operator fills in the deck's sources.
  const Real* source = nullptr;
  const SourceTerm<Real>* source_terms = nullptr;
  int source_term_count = 0;

  static StageTables for_rate(const Real* solution, Real* rate) { return {solution, rate, nullptr, {}, {}, 1, 0}; }
  /// A stage that changes nothing.
  static StageTables of_no_length(const Real* input, Real* output) { return {input, output, nullptr, {}, {}, 0, 1}; }

  /// For a block that starts this far into the registers.
  StageTables from(std::int64_t offset) const {
    const auto moved = [&](auto* pointer) { return pointer == nullptr ? pointer : pointer + offset; };
    StageTables tables = *this;
    tables.input = moved(input);
    tables.output = moved(output);
    tables.kept_base = moved(kept_base);
    tables.source = moved(source);
    for (const Real*& term : tables.terms) term = moved(term);
    return tables;
  }

  /// Writes the output at one point, from the input there, the divergence in the reference element, and a further rate.
  template <int V>
  YOKE_INLINE void store(std::int64_t at, int stride, const Vector<Real, V>& state, Real inverse_volume,
                         const Vector<Real, V>& divergence, const Vector<Real, V>& rate) const {
    Vector<Real, V> change{};
    YOKE_UNROLL for (int term = 0; term < max_terms; ++term) {
      if (terms[term] != nullptr) change += weights[term] * (gather<Real, V>(terms[term] + at, stride) - state);
    }
    if (kept_base != nullptr) scatter(state + change, kept_base + at, stride);
    if (source != nullptr) change += step * gather<Real, V>(source + at, stride);
    scatter(input_weight * state + (change + step * (rate - inverse_volume * divergence)), output + at, stride);
  }

  /// The same for `count` consecutive entries, from their whole rates, in packs.
  template <class Number>
  void store_run(std::int64_t first, int count, const Real* rates) const {
    const auto store_pack = [&, own = *this ](int done, int size) __attribute__((always_inline)) {
      const std::int64_t at = first + done;
      const Number state = Number::load(own.input + at, size);
      Number change = 0;
      for (int term = 0; term < max_terms; ++term) {
        if (own.terms[term] != nullptr)
          change += own.weights[term] * (Number::load(own.terms[term] + at, size) - state);
      }
      if (own.kept_base != nullptr) (state + change).store(own.kept_base + at, size);
      if (own.source != nullptr) change += own.step * Number::load(own.source + at, size);
      (own.input_weight * state + (change + own.step * Number::load(rates + done, size))).store(own.output + at, size);
    };
    int done = 0;
    for (; done + Number::lanes <= count; done += Number::lanes) store_pack(done, Number::lanes);
    if (done < count) store_pack(done, count - done);
  }
};

}  // namespace yoke::fr
