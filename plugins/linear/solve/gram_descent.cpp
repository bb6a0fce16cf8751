#include "solve/gram_descent.hpp"

#include <algorithm>

#include "solve/cholesky.hpp"

// Serial coordinate descent finds which weights are 0, and a Cholesky factor solves for the others, which descent does
// slowly where features are correlated. They take turns, with about equal work.
namespace yoke::linear {
namespace {

constexpr int most_turns = 50;

class GramDescent {
 public:
  GramDescent(const std::vector<double>& gram, const std::vector<double>& shifts, const Regulariser& regulariser,
              std::vector<double> weights, std::vector<double> gradient)
      : gram_(gram),
        shifts_(shifts),
        regulariser_(regulariser),
        size_(static_cast<std::int64_t>(weights.size())),
        x_(std::move(weights)),
        gradient_(std::move(gradient)) {}

  const std::vector<double>& solve(double enough) {
    for (int turn = 0; turn < most_turns; ++turn) {
      std::int64_t sweeps = 0;
      for (std::int64_t free = 0; sweeps < 2 || 20 * sweeps * size_ < free * free; ++sweeps) {
        free = sweep();
        if (squared_subgradient() <= enough) return x_;
      }
      solve_for_free_weights();
      if (squared_subgradient() <= enough || none_wants_to_leave_zero()) break;
    }
    return x_;
  }

 private:
  bool is_free(std::int64_t j) const { return j < regulariser_.intercepts || x_[j] != 0; }
  double subgradient(std::int64_t j) const { return regulariser_.subgradient(j, x_[j], gradient_[j]); }

  double squared_subgradient() const {
    double total = 0;
    for (std::int64_t j = 0; j < size_; ++j) total += subgradient(j) * subgradient(j);
    return total;
  }

  bool none_wants_to_leave_zero() const {
    for (std::int64_t j = 0; j < size_; ++j) {
      if (!is_free(j) && subgradient(j) != 0) return false;
    }
    return true;
  }

  void move(std::int64_t j, double to) {
    const double change = to - x_[j];
    if (change == 0) return;
    x_[j] = to;
    for (std::int64_t i = 0; i < size_; ++i) gradient_[i] += change * gram_[j * size_ + i];
    gradient_[j] += change * shifts_[j];
  }

  /// Gives the number of free weights.
  std::int64_t sweep() {
    std::int64_t free = 0;
    for (std::int64_t j = 0; j < size_; ++j) {
      move(j, regulariser_.best_weight(j, x_[j], gradient_[j], gram_[j * size_ + j] + shifts_[j]));
      free += is_free(j) ? 1 : 0;
    }
    return free;
  }

  /// Each weight that reaches 0 on the way to the solution stays there, and the others go on.
  void solve_for_free_weights() {
    std::vector<std::int64_t> free;
    for (std::int64_t j = 0; j < size_; ++j) {
      if (is_free(j)) free.push_back(j);
    }
    std::vector<double> gram;
    std::vector<double> shifts;
    std::vector<double> downhill;
    std::vector<double> x;
    for (const std::int64_t j : free) {
      for (const std::int64_t i : free) gram.push_back(gram_[j * size_ + i]);
      shifts.push_back(shifts_[j]);
      downhill.push_back(-subgradient(j));
      x.push_back(x_[j]);
    }
    Cholesky factor(gram, shifts);
    for (double length = 0; length < 1;) {
      const std::vector<double> step = factor.solve(downhill);
      const auto reach = [&](std::size_t k) {
        return free[k] >= regulariser_.intercepts && x[k] * step[k] < 0 ? -x[k] / step[k] : 2;
      };
      length = 1;
      for (std::size_t k = 0; k < free.size(); ++k) length = std::min(length, reach(k));
      for (std::size_t k = 0; k < free.size(); ++k) {
        const bool stops = reach(k) <= length;
        x[k] = stops ? 0 : x[k] + length * step[k];
        downhill[k] *= stops ? 0 : 1 - length;
        if (stops) factor.decouple(k);
      }
    }
    for (std::size_t k = 0; k < free.size(); ++k) move(free[k], x[k]);
  }

  const std::vector<double>& gram_;
  const std::vector<double>& shifts_;
  Regulariser regulariser_;
  std::int64_t size_;
  std::vector<double> x_;
  std::vector<double> gradient_;  ///< At x, without the L1 term.
};

}  // namespace

std::vector<double> descend_on_gram(const std::vector<double>& gram, const std::vector<double>& shifts,
                                    const Regulariser& regulariser, const std::vector<double>& weights,
                                    std::vector<double> gradient, double enough) {
  std::vector<double> step = GramDescent(gram, shifts, regulariser, weights, std::move(gradient)).solve(enough);
  for (std::size_t j = 0; j < step.size(); ++j) step[j] -= weights[j];
  return step;
}

}  // namespace yoke::linear
