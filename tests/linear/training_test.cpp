#include "model/model.hpp"
#include "reference.hpp"
#include "support/linear_sets.hpp"

namespace yoke::test {
namespace {

class Training : public testing::Test {
 protected:
  Results run(const std::string& rows, const std::string& keys, const std::string& solver = "linear") const {
    write_file(folder / "rows", rows);
    return run_deck(folder, fmt::format("solver: {0}\nplugins: ['{1}/examples/quantile']\n{0}: {{data: rows, {2}}}",
                                        solver, built_file("."), keys));
  }
  linear::Model model() const { return linear::read_model(folder / "out/model"); }

  const TemporaryFolder folder;
};

TEST_F(Training, RidgeWithABiasSolvesTheNormalEquations) {
  // With C = 1/2, (I + X'X) w = X'y is [15 12; 12 13] w = [23 20].
  const Results results = run("2 1:1\n3 1:2\n5 1:3\n", "loss: ridge, C: 0.5, bias: 2, gap: 1e-14, test: rows");
  EXPECT_THAT(model().weights, testing::Pointwise(testing::DoubleNear(1e-7), {59.0 / 51, 24.0 / 51}));
  const double squared_errors = (25 + 169 + 900) / 51.0 / 51;
  EXPECT_NEAR(results.at("train-mse"), squared_errors / 3, 1e-7);
  EXPECT_NEAR(results.at("test-mse"), squared_errors / 3, 1e-7);
}

TEST_F(Training, ClassWeightCountsAsThatManyCopiesOfItsRows) {
  const std::string ones = "7 1:1 2:0.5\n7 1:-0.2 2:1\n";
  const std::string others = "-3 1:0.4 2:-1\n-3 1:0.9 2:0.8\n";
  const std::string with_copies = ones + others + others + others;
  for (const std::string loss : {"hinge", "logistic"}) {
    const double copies = run(with_copies, "gap: 1e-10, loss: " + loss).at("primal");
    EXPECT_NEAR(run(ones + others, "gap: 1e-10, class-weights: {-3: 3}, loss: " + loss).at("primal"), copies,
                1e-9 * copies);
  }
  EXPECT_THAT(error_of([&] { run(ones + others, "class-weights: {3: 2}"); }), HasSubstr("The labels are 7, -3"));
  EXPECT_THAT(error_of([&] { run(ones, "loss: ridge, class-weights: {7: 2}"); }),
              HasSubstr("regression has no classes"));
}

TEST_F(Training, SampleWeightCountsAsThatManyCopiesOfItsRow) {
  const Strings rows = {"1 1:1 2:0.5\n", "2 1:-0.2 2:1\n", "3 1:0.4 2:-1\n", "1 1:0.9 2:0.8\n", "2 1:5\n", "3 2:1\n"};
  const std::string with_copies = rows[0] + rows[0] + rows[0] + rows[1] + rows[2] + rows[2] + rows[3] + rows[5];
  write_file(folder / "weights", as_windows_text("# By row.\n3\n1.0\n\n 2e0\t\n+1\n0\n1"));
  for (const auto& [solver, keys] : {std::pair{"linear", "loss: multinomial, intercept: true, class-weights: balanced"},
                                     {"linear", "loss: ridge, l1-ratio: 0.5"},
                                     {"linear", "loss: one-class"},
                                     {"quantile", "level: 0.3, intercept: true"}}) {
    const std::string tight = std::string(keys) + ", gap: 1e-10";
    const double copies = run(with_copies, tight, solver).at("primal");
    EXPECT_NEAR(run(fmt::to_string(fmt::join(rows, "")), tight + ", sample-weights: weights", solver).at("primal"),
                copies, 1e-9 * std::abs(copies))
        << keys;
  }
}

TEST_F(Training, BadSampleWeightsAreRefusedWithTheirLine) {
  for (const auto& [text, message] : {std::pair{"1\n", "1 weights for 2 rows"},
                                      {"1\n2\n3\n", "3 weights for 2 rows"},
                                      {"1\n-2\n", "weights:2"},
                                      {"nan\n1\n", "weights:1"},
                                      {"1,5\n1\n", "weights:1"},
                                      {"1 2\n", "weights:1"},
                                      {"weight\n1\n1\n", "weights:1"},
                                      {"0\n0\n", "every weight is 0"}}) {
    write_file(folder / "weights", text);
    EXPECT_THAT(error_of([&] { run("1 1:1\n-1 1:-1\n", "sample-weights: weights"); }), HasSubstr(message));
  }
}

TEST_F(Training, BalancedClassesWeighByTheInverseOfTheirSizes) {
  const std::string rows = "1 1:1\n-1 1:0.5\n-1 1:-1\n-1 1:-2\n";
  const double expected = run(rows, "gap: 1e-12, class-weights: {1: 2, -1: 0.666666666666667}").at("primal");
  EXPECT_NEAR(run(rows, "gap: 1e-12, class-weights: balanced").at("primal"), expected, 1e-10);
}

TEST_F(Training, AnInterceptTakesUpAShiftOfTheLabelsAtNoCost) {
  // About the means, 2 and 1000 + 10/3, x.y is 3 and x.x is 2.
  run("1002 1:1\n1003 1:2\n1005 1:3\n", "loss: ridge, C: 0.5, intercept: true, gap: 1e-14");
  EXPECT_THAT(model().weights, testing::Pointwise(testing::DoubleNear(1e-6), {1.0, 1000 + 4.0 / 3}));
  EXPECT_EQ(model().bias, 1);
}

TEST_F(Training, APathOnOrthogonalColumnsIsSoftThresholdingWithExactZeros) {
  const std::vector<double> y = {3, -0.4, 0.1};
  for (const double ratio : {1.0, 0.5}) {
    run("3 1:1\n-0.4 2:1\n0.1 3:1\n",
        fmt::format("loss: ridge, l1-ratio: {}, C: [0.05, 0.4, 2, 9], path: true, gap: 1e-14", ratio));
    const auto path = read_table(folder / "out/path.csv");
    ASSERT_EQ(path.size(), 4);
    for (const auto& point : path) {
      const linear::Model found = linear::read_model(folder / fmt::format("out/model-{}", point[0]));
      double nonzeros = 0;
      for (std::size_t j = 0; j < y.size(); ++j) {
        const double size = std::max(0.0, 2 * point[1] * std::abs(y[j]) - ratio) / (2 * point[1] + 1 - ratio);
        EXPECT_NEAR(found.weights[j], std::copysign(size, y[j]), size > 0 ? 1e-6 : 0);
        nonzeros += size > 0 ? 1 : 0;
      }
      EXPECT_EQ(point[2], nonzeros);
    }
  }
}

TEST_F(Training, KeysThatClashAreRefused) {
  for (const auto& [keys, message] : {std::pair{"intercept: true, bias: 1", "nothing for a bias to do"},
                                      {"l1-ratio: 1, method: descent", "no L1 term"},
                                      {"scoring: auc", "nothing is cross-validated"},
                                      {"scoring: log-loss, folds: 2", "needs probabilities"},
                                      {"loss: ridge, scoring: auc, folds: 2", "needs a loss for classification"},
                                      {"loss: ridge, class-weights: balanced", "regression has no classes"},
                                      {"loss: one-class, C: auto", "none to pick"}}) {
    EXPECT_THAT(error_of([&, keys = keys] { run("1 1:1\n-1 1:-1\n", keys); }), HasSubstr(message));
  }
}

TEST_F(Training, LeaveOneOutErrorFollowsItsFormulaAlongThePath) {
  const std::vector<double> x = {1, 2, 3, -1, 0.5};
  const std::vector<double> y = {2, 1, 4, 0.5, -1};
  std::string rows;
  for (std::size_t i = 0; i < x.size(); ++i) rows += fmt::format("{} 1:{}\n", y[i], x[i]);
  const Results results = run(rows, "loss: ridge, C: [10, 0.01, 1, 0.1], folds: 99, gap: 1e-14");
  const auto path = read_table(folder / "out/cross-validation.csv");
  ASSERT_EQ(path.size(), 4);
  for (const auto& point : path) {
    double error = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      // Over all rows, x.y is 15 and x.x is 15.25.
      error += std::pow(y[i] - x[i] * (15 - x[i] * y[i]) / (15.25 - x[i] * x[i] + 0.5 / point[0]), 2) / 5;
    }
    EXPECT_NEAR(point[1], error, 1e-6) << point[0];
  }
  const auto best =
      *std::min_element(path.begin(), path.end(), [](const auto& one, const auto& other) { return one[1] < other[1]; });
  EXPECT_EQ(results.at("C"), best[0]);
  EXPECT_EQ(results.at("cv-mse"), best[1]);
  EXPECT_NEAR(model().weights[0], 15 / (15.25 + 0.5 / best[0]), 1e-6);
}

TEST_F(Training, WarmPathMatchesSeparateCrossValidations) {
  const std::string rows = as_libsvm(text_set(300, 400));
  for (const std::string loss : {"hinge", "logistic"}) {
    run(rows, "C: [0.25, 1, 4, 16], gap: 1e-9, loss: " + loss);
    for (const auto& point : read_table(folder / "out/cross-validation.csv")) {
      EXPECT_EQ(run(rows, fmt::format("C: {}, folds: 5, gap: 1e-9, loss: {}", point[0], loss)).at("cv-accuracy"),
                point[1]);
    }
  }
}

TEST_F(Training, QuantilePluginFindsTheQuantileOfTheLabels) {
  std::string rows;
  for (int k = 0; k < 101; ++k) rows += fmt::format("{}\n", k * 37 % 101);
  for (const std::string method : {"auto", "newton"}) {
    run(rows, "level: 0.8, bias: 100, gap: 1e-10, method: " + method, "quantile");
    EXPECT_NEAR(100 * model().weights[0], 80, 1e-6);
  }
  run(rows, "level: 0.8, intercept: true, gap: 1e-10", "quantile");
  EXPECT_NEAR(model().weights[0], 80, 1e-6);
}

TEST_F(Training, QuantilePluginsMedianIsHalfTheAbsoluteLoss) {
  const std::string rows = as_libsvm(text_set(300, 400));
  const Results absolute = run(rows, "loss: epsilon-insensitive, epsilon: 0, C: 1, folds: 3, gap: 1e-8");
  const Results median = run(rows, "level: 0.5, C: 2, folds: 3, gap: 1e-8", "quantile");
  EXPECT_NEAR(median.at("primal"), absolute.at("primal"), 2e-8 * absolute.at("primal"));
  EXPECT_NEAR(median.at("cv-mse"), absolute.at("cv-mse"), 1e-3);
}

}  // namespace
}  // namespace yoke::test
