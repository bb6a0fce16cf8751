#include <random>
#include <yoke/device.hpp>
#include <yoke/fr/system/vector.hpp>

#include "support/device_tests.hpp"

namespace yoke::test {

/// For each pair (a, b): 1 / sqrt(a), and sqrt(a / b).
std::vector<double> quick_roots_of(const std::vector<double>& pairs) {
  const auto numbers = to_device(execution_space(), "test::pairs", pairs);
  Kokkos::parallel_for(
      "test::roots", Range(execution_space(), 0, static_cast<std::int64_t>(pairs.size() / 2)),
      KOKKOS_LAMBDA(std::int64_t k) {
        const double a = numbers(2 * k);
        numbers(2 * k) = fr::quick_inverse_sqrt(a);
        numbers(2 * k + 1) = fr::sqrt_of_ratio(a, numbers(2 * k + 1));
      });
  return to_host(execution_space(), numbers);
}

TEST(QuickRoots, AreRightToRoundOffOverTwoHundredDecades) {
  std::mt19937 random(1);
  std::vector<double> pairs(200000);
  for (double& number : pairs) number = std::pow(10.0, std::uniform_real_distribution(-100.0, 100.0)(random));
  const std::vector<double> roots = quick_roots_of(pairs);
  int wrong = 0;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    const long double given = pairs[k];
    const long double exact = std::sqrt(k % 2 == 0 ? 1 / given : pairs[k - 1] / given);
    wrong += std::abs(roots[k] / exact - 1) <= 2 * std::numeric_limits<double>::epsilon() ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0);
}

// A run stops on the NaN that a negative pressure gives.
TEST(QuickRoots, OfANegativeNumberAreNotNumbers) {
  EXPECT_THAT(quick_roots_of({-1, 1}), testing::Each(testing::IsNan()));
}

TEST(QuickRoots, OfARatioOfNegativeNumbersArePositive) { EXPECT_DOUBLE_EQ(quick_roots_of({-9, -4})[1], 1.5); }

}  // namespace yoke::test
