#include "matrix/matrix.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "matrix/wide_gram.hpp"

namespace yoke::test {
namespace {

using namespace linear;

TEST(DenseGram, IsTheSumOverTheRowsWhetherTheyAreNarrowOrWide) {
  constexpr int rows = 100;
  for (const int width : {7, least_wide_columns + 3}) {
    std::vector<double> values(std::size_t{1} * rows * width), scale(rows);
    for (std::size_t k = 0; k < values.size(); ++k) values[k] = std::sin(static_cast<double>(k * k));
    for (int row = 0; row < rows; ++row) scale[row] = row % 3 - 1;
    Arena memory;
    const auto on_device = [&](const std::vector<double>& numbers) {
      const Vector vector = memory.allocate<double>("test::numbers", static_cast<std::int64_t>(numbers.size()));
      upload(vector, numbers);
      return vector;
    };
    const Vector x = on_device(values);
    const auto matrix = make_dense({nullptr, nullptr, x.data, rows, x.size, width}, 1);
    ASSERT_TRUE(matrix->prepare_columns(Transpose::IfItFits));
    const std::vector<double> gram = matrix->gram(on_device(scale));
    for (int i = 0; i < width; ++i) {
      for (int j = 0; j <= i; ++j) {
        double sum = 0;
        for (int row = 0; row < rows; ++row) sum += scale[row] * values[row * width + i] * values[row * width + j];
        ASSERT_NEAR(gram[i * width + j], sum, 1e-12) << i << ", " << j << " of " << width;
      }
    }
  }
}

}  // namespace
}  // namespace yoke::test
