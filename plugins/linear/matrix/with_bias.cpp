#include <algorithm>
#include <yoke/linear/parallel.hpp>

#include "matrix/matrix.hpp"

namespace yoke::linear {
namespace {

/// Adds `bias` times each class's weight to every row, times the row's scale if there is one.
void add_bias(double bias, Vector weights, const double* scale, Vector out) {
  for_each(
      "linear::add_bias", out.size / weights.size, KOKKOS_LAMBDA(std::int64_t row) {
        const double factor = scale != nullptr ? bias * scale[row] : bias;
        for (std::int64_t k = 0; k < weights.size; ++k) out[row * weights.size + k] += factor * weights[k];
      });
}

class WithBias : public Matrix {
 public:
  WithBias(std::unique_ptr<Matrix> stored, double bias, int classes)
      : Matrix(stored->rows(), bias), stored_(std::move(stored)), classes_(classes) {}

  void multiply(Vector x, Vector out) override {
    stored_->multiply(rest(x), out);
    add_bias(implied_bias(), first(x), nullptr, out);
  }

  void multiply_scaled(Vector scale, Vector x, Vector out) override {
    stored_->multiply_scaled(scale, rest(x), out);
    add_bias(implied_bias(), first(x), scale.data, out);
  }

  bool prepare_columns(Transpose transpose) override {
    const Vector values = memory_.allocate<double>("linear::bias", rows_.rows);
    fill(values, implied_bias());
    bias_ = make_dense({nullptr, nullptr, values.data, rows_.rows, rows_.rows, 1}, classes_);
    bias_->prepare_columns(transpose);
    first_column_ = memory_.allocate<double>("linear::first_column", rows_.width + 1);
    return stored_->prepare_columns(transpose);
  }

  void multiply_transposed(Vector u, Vector out) override {
    const std::int64_t classes = out.size / (rows_.width + 1);
    bias_->multiply_transposed(u, out.part(0, classes));
    stored_->multiply_transposed(u, out.part(classes, out.size - classes));
  }

  void gram_diagonal(Vector scale, Vector out) override {
    bias_->gram_diagonal(scale, first(out));
    stored_->gram_diagonal(scale, rest(out));
  }

  std::vector<double> gram(Vector scale) override {
    multiply_transposed(scale, first_column_);
    const std::vector<double> sums = download(first_column_);
    const std::vector<double> inner = stored_->gram(scale);
    const std::size_t size = sums.size();
    std::vector<double> whole(size * size);
    for (std::size_t row = 0; row < size; ++row) {
      whole[row * size] = implied_bias() * sums[row];
      if (row > 0) std::copy_n(&inner[(row - 1) * (size - 1)], row, &whole[row * size + 1]);
    }
    return whole;
  }

 private:
  Vector first(Vector x) const { return x.part(0, classes_); }
  Vector rest(Vector x) const { return x.part(classes_, x.size - classes_); }

  Arena memory_;
  std::unique_ptr<Matrix> stored_;
  std::unique_ptr<Matrix> bias_;
  int classes_;
  Vector first_column_;
};

}  // namespace

std::unique_ptr<Matrix> with_bias(std::unique_ptr<Matrix> stored, double bias, int classes) {
  return std::make_unique<WithBias>(std::move(stored), bias, classes);
}

}  // namespace yoke::linear
