#pragma once

#include <cmath>
#include <vector>

namespace yoke::linear {

/// Predictions from scores that arrive one weight vector at a time.
class Votes {
 public:
  /// Regression has no labels.
  Votes(const std::vector<int>& labels, std::size_t rows)
      : labels_(labels), predictions_(rows), highest_(labels.size() > 2 ? rows : 0, -HUGE_VAL) {}

  void add(std::size_t row, int vector, double score) {
    if (labels_.size() <= 2) {
      predictions_[row] = labels_.empty() ? score : score > 0 ? labels_.front() : labels_.back();
    } else if (score > highest_[row]) {
      highest_[row] = score;
      predictions_[row] = labels_[vector];
    }
  }

  const std::vector<double>& predictions() const { return predictions_; }

 private:
  const std::vector<int>& labels_;
  std::vector<double> predictions_;
  std::vector<double> highest_;
};

}  // namespace yoke::linear
