#include "model/predict.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <yoke/on_threads.hpp>

namespace yoke::linear {
namespace {

/// The terms are added in the order of the features, with the bias last, which gives LIBLINEAR's scores to the last
/// bit.
void score_row(const Model& model, const Block& block, std::int64_t row, std::vector<double>& scores) {
  std::fill(scores.begin(), scores.end(), 0);
  const auto add = [&](std::size_t feature, double value) {
    for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += model.weights[feature * scores.size() + k] * value;
  };
  for (std::int64_t entry = block.starts[row]; entry < block.starts[row + 1]; ++entry) {
    if (block.column(row, entry) < model.features) add(block.column(row, entry), block.values[entry]);
  }
  if (model.bias >= 0) add(model.features, model.bias);
}

double decide(const Model& model, const std::vector<double>& scores) {
  if (model.is_regression()) return scores[0];
  if (model.is_one_class()) return scores[0] - model.rho > 0 ? 1 : -1;
  if (model.classes == 2) return model.labels[scores[0] > 0 ? 0 : 1];
  return model.labels[std::max_element(scores.begin(), scores.end()) - scores.begin()];
}

}  // namespace

void find_probabilities(const Model& model, const double* scores, double* out) {
  const double* end = scores + model.width();
  std::transform(scores, end, out, [](double score) { return 1 / (1 + std::exp(-score)); });
  if (model.classes == 2) {
    out[1] = 1 - out[0];
    return;
  }
  // Far from every class all of those underflow. Each is then exp(score), and only their ratios count.
  constexpr double far_below = -700;
  if (const double highest = *std::max_element(scores, end); model.multinomial || highest < far_below)
    std::transform(scores, end, out, [&](double score) { return std::exp(score - highest); });
  const double total = std::accumulate(out, out + model.classes, 0.0);
  std::transform(out, out + model.classes, out, [&](double probability) { return probability / total; });
}

Predictions predict(const Model& model, const Dataset& data, Detail detail) {
  const int details = detail == Detail::None ? 0 : detail == Detail::Scores ? model.width() : model.classes;
  Predictions predictions{std::vector<double>(data.rows()), std::vector<double>(data.rows() * details)};
  std::vector<std::int64_t> first_rows = {0};
  for (const Block& block : data.blocks) first_rows.push_back(first_rows.back() + block.rows());
  on_threads(data.blocks.size(), [&](std::size_t index) {
    std::vector<double> scores(model.width());
    for (std::int64_t row = first_rows[index]; row < first_rows[index + 1]; ++row) {
      score_row(model, data.blocks[index], row - first_rows[index], scores);
      predictions.values[row] = decide(model, scores);
      double* out = predictions.details.data() + row * details;
      if (detail == Detail::Probabilities) find_probabilities(model, scores.data(), out);
      if (detail == Detail::Scores)
        std::transform(scores.begin(), scores.end(), out, [&](double score) { return score - model.rho; });
    }
  });
  return predictions;
}

}  // namespace yoke::linear
