#include <array>
#include <random>
#include <yoke/expression.hpp>

#include "support/support.hpp"

namespace yoke::test {
namespace {

constexpr double x = 0.3;
constexpr double y = -2;

Value formula(const std::string& text) { return yaml("f: '" + text + "'")["f"]; }

double value_of(const std::string& text, Scope scope = Scope({"x", "y"})) {
  const std::array<double, 2> inputs = {x, y};
  double result = NAN;
  evaluate(scope.compile({formula(text)}, 2).code.data(), inputs.data(), &result);
  return result;
}

std::string refusal(const std::string& text) {
  return error_of([&] { value_of(text); });
}

TEST(Expression, OperatorsBindAsInMathematics) {
  EXPECT_EQ(value_of("-y^2"), -4);
  EXPECT_EQ(value_of("2^3^2"), 512);
  EXPECT_EQ(value_of("2^-y*3"), 12);
  EXPECT_EQ(value_of("y**3"), -8);
  EXPECT_EQ(value_of("1/2"), 0.5);
  EXPECT_EQ(value_of("8/y/y - 1 - y"), 3);
  EXPECT_EQ(value_of(" + 1.5e1 * .2 "), 3);
  EXPECT_EQ(value_of("(x > y) + 2*(x < y) + 4*(y >= -2) + 8*(y <= -3) + 16*(y == -2) + 32*(y != -2)"), 21);
}

TEST(Expression, RandomIsUniformAndIndependentBetweenPlacesCallsAndSeeds) {
  Scope scope({"x", "y"});
  const Value deck =
      yaml("a: random()\nb: random()\nc: random(1)\nd: random(2)\ne: (random() - random())^2\nf: random(1)");
  const Program program = scope.compile(deck.items(), 2);
  constexpr int side = 100;
  std::array<double, 6> values{};
  std::array<double, 7> means{};
  for (int k = 0; k < side * side; ++k) {
    const std::array<double, 2> place = {0.25 * (k % side), -0.25 * std::floor(1.0 * k / side)};
    const double before = values[0];
    evaluate(program.code.data(), place.data(), values.data());
    const auto [a, b, c, d, e, f] = values;
    ASSERT_TRUE(a >= 0 && a < 1);
    ASSERT_EQ(c, f);
    const std::array<double, 7> terms = {a, a * a, a * b, a * before, c * d, e, a < 0.1 ? 1.0 : 0.0};
    for (std::size_t term = 0; term < terms.size(); ++term) means[term] += terms[term] / (side * side);

    const std::array<double, 2> rounded = {place[0] * (1 + 4e-16), place[1] + 1e-17};
    std::array<double, 6> again{};
    evaluate(program.code.data(), rounded.data(), again.data());
    ASSERT_EQ(again, values);
  }
  // No term has a standard deviation above 0.3, so this is four standard errors.
  EXPECT_THAT(
      means, testing::Pointwise(testing::DoubleNear(0.012), std::vector{0.5, 1.0 / 3, 0.25, 0.25, 0.25, 1.0 / 6, 0.1}));
  EXPECT_THAT(refusal("random(1, 2)"), HasSubstr("a seed, or nothing"));
}

TEST(Expression, FunctionsAgreeWithTheStandardLibrary) {
  const std::vector<std::pair<std::string, double>> cases = {{"sin(x)", std::sin(x)},
                                                             {"cos(x)", std::cos(x)},
                                                             {"tan(x)", std::tan(x)},
                                                             {"asin(x)", std::asin(x)},
                                                             {"acos(x)", std::acos(x)},
                                                             {"atan(x)", std::atan(x)},
                                                             {"sinh(x)", std::sinh(x)},
                                                             {"cosh(x)", std::cosh(x)},
                                                             {"tanh(x)", std::tanh(x)},
                                                             {"exp(x)", std::exp(x)},
                                                             {"log(x)", std::log(x)},
                                                             {"log10(x)", std::log10(x)},
                                                             {"sqrt(x)", std::sqrt(x)},
                                                             {"erf(x)", std::erf(x)},
                                                             {"abs(y)", 2},
                                                             {"sign(y)", -1},
                                                             {"floor(x)", 0},
                                                             {"ceil(x)", 1},
                                                             {"min(x, y)", y},
                                                             {"max(x, y)", x},
                                                             {"pow(x, y)", 1 / (x * x)},
                                                             {"atan2(y, x)", std::atan2(y, x)},
                                                             {"if(y < 0, 7, sqrt(y))", 7},
                                                             {"pi", M_PI}};
  for (const auto& [text, expected] : cases) EXPECT_DOUBLE_EQ(value_of(text), expected) << text;
}

TEST(Expression, MistakesAreNamed) {
  EXPECT_EQ(refusal("2*X"), "deck.yaml:1:1: f: unknown variable \"X\"\n  Did you mean \"x\"?");
  EXPECT_THAT(refusal("sine(x)"), HasSubstr("Did you mean \"sin\"?"));
  EXPECT_THAT(refusal("2x"), HasSubstr("as in 2*x"));
  EXPECT_THAT(refusal("(x + 1"), HasSubstr("a ) is missing at the end"));
  EXPECT_THAT(refusal("x + * y"), HasSubstr("missing at \"* y\""));
  EXPECT_THAT(refusal("0 < x < 1"), HasSubstr("two values at a time"));
  EXPECT_THAT(refusal("(x \u2212 1)"), HasSubstr("not ASCII"));
  EXPECT_THAT(refusal("max(x)"), HasSubstr("Give it 2."));
  EXPECT_THAT(refusal("1/0"), HasSubstr("comes to inf"));
  EXPECT_THAT(refusal("1e999"), HasSubstr("a bad number"));
  EXPECT_THAT(refusal(std::string(50000, '(')), HasSubstr("more than 100 levels"));
  EXPECT_THAT(refusal(std::string(50000, '-')), HasSubstr("more than 100 levels"));
}

TEST(Expression, DefinitionsSeeOnlyEarlierOnesAndVisibleInputs) {
  Scope scope({"x", "y"});
  const Value names = yaml("{a: 2*y, b: a + 1, c: later, x: 1, two-words: 1}");
  scope.define(names["a"]);
  scope.define(names["b"]);
  EXPECT_THAT(error_of([&] { scope.define(names["c"]); }), HasSubstr("unknown variable \"later\""));
  EXPECT_THAT(error_of([&] { scope.define(names["x"]); }), HasSubstr("has a meaning already"));
  EXPECT_THAT(error_of([&] { scope.define(names["two-words"]); }), HasSubstr("letters, digits and _"));
  EXPECT_THAT(error_of([&] { scope.compile({formula("b")}, 1); }), HasSubstr("\"b\" depends on \"y\""));
  EXPECT_EQ(value_of("a*b", std::move(scope)), 12);
}

TEST(Expression, LongSeriesNeedsFewRegisters) {
  std::string series = "0";
  double expected = 0;
  for (int k = 1; k <= 5000; ++k) {
    series += fmt::format(" + sin({0}*x)/{0}", k);
    expected += std::sin(k * x) / k;
  }
  EXPECT_NEAR(value_of(series), expected, 1e-13);
}

TEST(Expression, TooManyLiveValuesAreRefused) {
  std::string sum = "0";
  std::string product = "1";
  for (int k = 1; k <= bytecode_registers; ++k) {
    sum += fmt::format(" + sin({}*x)", k);
    product += fmt::format(" * sin({}*x)", k);
  }
  EXPECT_THAT(refusal(sum + " + " + product), HasSubstr("more than 64 intermediate values"));
  const std::array<double, 2> inputs = {x, y};
  std::array<double, 2> outputs{};
  evaluate(Scope({"x"}).compile({formula(sum), formula(product)}, 1).code.data(), inputs.data(), outputs.data());
  EXPECT_EQ(outputs[1], value_of(product)) << "two outputs that cannot share their parts compute them twice";
}

std::pair<std::string, double> random_formula(std::mt19937& random, int depth) {
  if (depth == 0)
    return random() % 2 == 0 ? std::pair<std::string, double>("x", x) : std::pair<std::string, double>("2", 2);
  const auto [left, a] = random_formula(random, static_cast<int>(random() % depth));
  const auto [right, b] = random_formula(random, depth - 1);
  switch (random() % 4) {
    case 0: return {fmt::format("({} - {})", left, right), a - b};
    case 1: return {fmt::format("max({}, {})", left, right), std::max(a, b)};
    case 2: return {fmt::format("if({0} < {1}, {1}, -{0})", left, right), a < b ? b : -a};
    default: return {fmt::format("sin({} + {})", left, right), std::sin(a + b)};
  }
}

TEST(Expression, ABatchGivesWhatEachOfItsPointsGives) {
  std::mt19937 random(11);
  std::array<BytecodeBatch, 2> inputs{};
  std::uniform_real_distribution<double> place(-2, 2);
  for (BytecodeBatch& input : inputs) std::generate(input.begin(), input.end(), [&] { return place(random); });
  for (int trial = 0; trial < 50; ++trial) {
    const std::string text = random_formula(random, 6).first;
    const Program program =
        Scope({"x", "y"}).compile({formula(text), formula("-x/y + max(x, y)*(x < y) + atan2(x, y) + random()")}, 2);
    std::array<BytecodeBatch, 2> outputs{};
    evaluate_batch(program.code.data(), inputs.data(), outputs.data());
    for (int k = 0; k < bytecode_batch_size; ++k) {
      std::array<double, 2> expected{};
      evaluate(program.code.data(), std::array{inputs[0][k], inputs[1][k]}.data(), expected.data());
      ASSERT_EQ((std::array{outputs[0][k], outputs[1][k]}), expected) << text;
    }
  }
}

TEST(Expression, RandomFormulasMatchDirectEvaluation) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 200; ++trial) {
    const auto [text, expected] = random_formula(random, 7);
    ASSERT_EQ(value_of(text), expected) << text;
  }
}

}  // namespace
}  // namespace yoke::test
