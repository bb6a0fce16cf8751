#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "training/trainer.hpp"

namespace yoke::linear {
namespace {

/// The fold of each of this rank's rows. LIBLINEAR shuffles with the C library's unseeded generator; so does this,
/// which gives the same folds on any number of ranks.
std::vector<std::int64_t> assign_folds(const Dataset& data, std::int64_t folds) {
  std::array<char, 128> state{};
  random_data generator{};
  initstate_r(1, state.data(), state.size(), &generator);
  const std::int64_t rows = data.shape.rows;
  std::vector<std::int64_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::int64_t> fold_of(data.rows());
  for (std::int64_t place = 0, fold = 0; place < rows; ++place) {
    std::int32_t draw = 0;
    random_r(&generator, &draw);
    std::swap(order[place], order[place + draw % (rows - place)]);
    if (place == (fold + 1) * rows / folds) ++fold;
    const std::int64_t row = order[place] - data.first_row;
    if (row >= 0 && row < data.rows()) fold_of[row] = fold;
  }
  return fold_of;
}

}  // namespace

Validation Trainer::cross_validate(const Objective& objective, const std::vector<double>& path, std::int64_t folds,
                                   const std::function<void(double)>& progress) {
  folds = std::min(folds, data_.shape.rows);
  const std::vector<std::int64_t> fold_of = assign_folds(data_, folds);
  if (!std::exchange(restored_folding_, false))
    folding_ = {0, std::vector(path.size(), Votes(classes_.labels, fold_of.size())), {}};
  std::vector<Votes>& votes = folding_.votes;
  for (std::int64_t& solve = folding_.solves; solve < folds * vectors(); ++solve) {
    const std::int64_t fold = solve / vectors();
    const int vector = static_cast<int>(solve % vectors());
    Problem rest = problem(vector, path[0]);
    for (const std::int64_t own : fold_of) rest.row_weights.push_back(own == fold ? 0 : 1);
    for (std::size_t k = 0; k < path.size(); ++k) {
      const Outcome outcome =
          k == 0 ? solver_.solve(objective, rest) : solver_.raise_costs(objective, path[k] / path[k - 1]);
      if (outcome.ending != Ending::Converged && !folding_.first_miss) folding_.first_miss = {outcome, path[k]};
      earlier_epochs_ += outcome.epochs;
      const std::vector<double> scores = solver_.scores();
      for (std::size_t row = 0; row < fold_of.size(); ++row) {
        if (fold_of[row] == fold) votes[k].add(row, vector, scores[row]);
      }
    }
    if (progress) progress(static_cast<double>(solve + 1) / static_cast<double>(folds * vectors()));
  }
  Validation validation{{}, 0, folding_.first_miss};
  for (const Votes& at_c : votes) validation.qualities.push_back(assess(at_c.predictions(), data_.labels, ranks_));
  const auto is_better = [&](const Quality& one, const Quality& other) {
    return classes_.labels.empty() ? one.mean_squared_error < other.mean_squared_error : one.correct > other.correct;
  };
  const std::vector<Quality>& all = validation.qualities;
  validation.best = std::min_element(all.begin(), all.end(), is_better) - all.begin();
  return validation;
}

std::vector<double> Trainer::search_path(const Objective& objective, std::optional<double> start) const {
  // The bounds below which nothing changes are those of Chu et al., KDD 2015, and of Hsia and Lin, IEEE TNNLS 2020.
  const bool regression = objective.task == Task::Regression;
  double trivial = 1 / static_cast<double>(data_.shape.rows) / (objective.model_type == "L2R_LR_DUAL" ? 1 : 2);
  if (regression) {
    std::vector<double> sums(2);
    for (const double label : data_.labels) {
      sums[0] += objective.value(0, label);
      sums[1] += std::abs(label);
    }
    ranks_.sum(sums);
    trivial = sums[0] > 0 && sums[1] > 0 ? sums[0] / (800 * sums[1] * sums[1]) : HUGE_VAL;
  }
  const double last = regression ? 0x1p20 : 0x1p10;
  const double least = std::exp2(std::floor(std::log2(trivial / solver_.largest_squared_norm())));
  std::vector<double> path = {std::clamp(start.value_or(least), 1e-120, last)};
  while (2 * path.back() <= last) path.push_back(2 * path.back());
  return path;
}

}  // namespace yoke::linear
