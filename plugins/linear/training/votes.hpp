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

  /// For a checkpoint: each row's prediction and highest score.
  static constexpr int numbers_in_a_row = 2;

  std::vector<double> tally() const {
    std::vector<double> numbers;
    for (std::size_t row = 0; row < predictions_.size(); ++row)
      numbers.insert(numbers.end(), {predictions_[row], highest_.empty() ? 0 : highest_[row]});
    return numbers;
  }

  void set_tally(const std::vector<double>& numbers) {
    for (std::size_t row = 0; row < predictions_.size(); ++row) predictions_[row] = numbers[2 * row];
    for (std::size_t row = 0; row < highest_.size(); ++row) highest_[row] = numbers[2 * row + 1];
  }

 private:
  const std::vector<int>& labels_;
  std::vector<double> predictions_;
  std::vector<double> highest_;
};

}  // namespace yoke::linear
