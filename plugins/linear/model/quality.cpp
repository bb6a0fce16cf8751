#include "model/quality.hpp"

namespace yoke::linear {

Quality assess(const std::vector<double>& predictions, const std::vector<double>& labels, const Communicator& ranks) {
  enum { Rows, Correct, SquaredError, Predictions, Labels };
  std::vector<double> sums(Labels + 1);
  sums[Rows] = static_cast<double>(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    sums[Correct] += predictions[i] == labels[i] ? 1 : 0;
    sums[SquaredError] += (predictions[i] - labels[i]) * (predictions[i] - labels[i]);
    sums[Predictions] += predictions[i];
    sums[Labels] += labels[i];
  }
  ranks.sum(sums);

  enum { Both, OfPredictions, OfLabels };
  std::vector<double> spread(OfLabels + 1);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const double prediction = predictions[i] - sums[Predictions] / sums[Rows];
    const double label = labels[i] - sums[Labels] / sums[Rows];
    spread[Both] += prediction * label;
    spread[OfPredictions] += prediction * prediction;
    spread[OfLabels] += label * label;
  }
  ranks.sum(spread);
  return {sums[Rows], sums[Correct], sums[SquaredError] / sums[Rows],
          spread[Both] * spread[Both] / (spread[OfPredictions] * spread[OfLabels])};
}

}  // namespace yoke::linear
