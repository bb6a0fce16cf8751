#include "matrix/regulariser.hpp"

#include <yoke/linear/parallel.hpp>

namespace yoke::linear {

double value_of(const Regulariser& regulariser, Vector weights) {
  const Vector w = regulariser.regularised(weights);
  const auto add = KOKKOS_LAMBDA(std::int64_t j, Sums<2> & sums) {
    sums.of[0] += fabs(w[j]);
    sums.of[1] += w[j] * w[j];
  };
  const Sums<2> norms = sum_over<2>("linear::regulariser", w.size, add);
  return regulariser.l1 * norms.of[0] + regulariser.l2 * norms.of[1] / 2;
}

double l1_change(const Regulariser& regulariser, Vector weights, Vector step) {
  const Vector w = regulariser.regularised(weights);
  const Vector s = regulariser.regularised(step);
  const auto add = KOKKOS_LAMBDA(std::int64_t j, Sums<1> & sums) {
    const double after = w[j] + s[j];
    sums.of[0] += w[j] * after <= 0 ? fabs(after) - fabs(w[j]) : w[j] > 0 ? s[j] : -s[j];
  };
  return regulariser.l1 * sum_over<1>("linear::l1_change", w.size, add).of[0];
}

double squared_subgradient(const Regulariser& regulariser, Vector weights, Vector gradient) {
  const auto add = KOKKOS_LAMBDA(std::int64_t j, Sums<1> & sums) {
    const double slope = regulariser.subgradient(j, weights[j], gradient[j]);
    sums.of[0] += slope * slope;
  };
  return sum_over<1>("linear::squared_subgradient", weights.size, add).of[0];
}

double squared_excess(const Regulariser& regulariser, Vector pulls) {
  const Vector v = regulariser.regularised(pulls);
  const auto add = KOKKOS_LAMBDA(std::int64_t j, Sums<1> & sums) {
    const double excess = regulariser.excess(v[j]);
    sums.of[0] += excess * excess;
  };
  return sum_over<1>("linear::squared_excess", v.size, add).of[0];
}

double largest_excess(const Regulariser& regulariser, Vector pulls) {
  const Vector v = regulariser.regularised(pulls);
  double largest = 0;
  Kokkos::parallel_reduce(
      "linear::largest_excess", Range(execution_space(), 0, v.size),
      KOKKOS_LAMBDA(std::int64_t j, double& most) { most = fmax(most, fabs(regulariser.excess(v[j]))); },
      Kokkos::Max<double>(largest));
  return std::max(0.0, largest);
}

void choose_orthant(const Regulariser& regulariser, const Orthant& orthant, Vector gradient, Vector subgradient) {
  for_each(
      "linear::choose_orthant", gradient.size, KOKKOS_LAMBDA(std::int64_t j) {
        subgradient[j] = regulariser.subgradient(j, orthant.weights[j], gradient[j]);
        const double side = j < orthant.intercepts ? 1 : orthant.weights[j] != 0 ? orthant.weights[j] : -subgradient[j];
        orthant.signs[j] = side > 0 ? 1 : side < 0 ? -1 : 0;
      });
}

void restrict_to(const Orthant& orthant, Vector x) {
  for_each(
      "linear::restrict", x.size, KOKKOS_LAMBDA(std::int64_t j) { x[j] = orthant.signs[j] != 0 ? x[j] : 0; });
}

double squared_overshoot(const Orthant& orthant, Vector step, Vector scales) {
  const auto add = KOKKOS_LAMBDA(std::int64_t j, Sums<1> & sums) {
    const double inside = orthant.signs[j] * (orthant.weights[j] + step[j]);
    sums.of[0] += j >= orthant.intercepts && inside < 0 ? inside * inside / scales[j] : 0;
  };
  return sum_over<1>("linear::overshoot", step.size, add).of[0];
}

void clip_step(const Orthant& orthant, double fraction, Vector step, Vector out) {
  for_each(
      "linear::clip_step", step.size, KOKKOS_LAMBDA(std::int64_t j) {
        const double move = fraction * step[j];
        const bool leaves = j >= orthant.intercepts && orthant.signs[j] * (orthant.weights[j] + move) < 0;
        out[j] = leaves ? -orthant.weights[j] : move;
      });
}

}  // namespace yoke::linear
