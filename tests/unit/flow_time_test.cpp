#include <cmath>
#include <yoke/element/line.hpp>
#include <yoke/time/schedule.hpp>
#include <yoke/time/tableau.hpp>

#include "support/support.hpp"

namespace yoke::test {
namespace {

using namespace element;
using namespace stepping;

TEST(ReferenceLine, IntegratesAndDifferentiatesPolynomialsExactly) {
  for (int order = 1; order <= max_order; ++order) {
    const ReferenceLine line = make_reference_line(order);
    double integral = 0;
    double at_end = 0;
    for (int i = 0; i <= order; ++i) {
      integral += line.weight[i] * std::pow(line.node[i], 2 * order);
      at_end += line.at_end[i] * std::pow(line.node[i], order);
      double slope = 0;
      for (int j = 0; j <= order; ++j) slope += line.derivative[i][j] * std::pow(line.node[j], order);
      EXPECT_NEAR(slope, order * std::pow(line.node[i], order - 1), 1e-14);
    }
    EXPECT_NEAR(integral, 2.0 / (2 * order + 1), 1e-15);
    EXPECT_NEAR(at_end, std::pow(-1, order), 1e-15);
  }
}

TEST(ReferenceLine, LobattosRuleHasTheEndsAndIsExactToTwoDegreesLess) {
  for (int order = 1; order <= max_order; ++order) {
    const ReferenceLine line = make_reference_line(order, PointSet::Lobatto);
    EXPECT_EQ(line.node[0], -1);
    for (int degree = 0; degree < 2 * order; degree += 2) {
      double integral = 0;
      for (int i = 0; i <= order; ++i) integral += line.weight[i] * std::pow(line.node[i], degree);
      EXPECT_NEAR(integral, 2.0 / (degree + 1), 1e-15);
    }
  }
}

/// For y' = -2 t y^2.
void take_step(const Tableau& tableau, double time, double dt, std::vector<double>& registers) {
  for (const Stage& stage : tableau.stages) {
    const double input = registers[stage.input];
    double base = input;
    for (const Stage::Term& term : stage.terms) base += term.weight * (registers[term.source] - input);
    if (stage.keep_base >= 0) registers[stage.keep_base] = base;
    registers[stage.output] = base - stage.step * dt * 2 * (time + stage.time * dt) * input * input;
  }
}

/// At t = 1, where the solution 1 / (1 + t^2) is 1/2.
double error_of_scheme(const Tableau& tableau, int steps) {
  std::vector<double> registers(tableau.registers, 1);
  for (int step = 0; step < steps; ++step) take_step(tableau, 1.0 * step / steps, 1.0 / steps, registers);
  return std::abs(registers[0] - 0.5);
}

TEST(RungeKutta, EachSchemeHasItsOrder) {
  for (const auto& [name, order] :
       {std::pair("rk4", 4), std::pair("tvd-rk3", 3), std::pair("rk34", 3), std::pair("rk45", 4)}) {
    const Tableau tableau = make_tableau(name);
    EXPECT_NEAR(std::log2(error_of_scheme(tableau, 80) / error_of_scheme(tableau, 160)), order, 0.15) << name;
  }
}

TEST(RungeKutta, ErrorEstimateIsOfTheEmbeddedOrderAndTheStepIsUnchanged) {
  for (const char* name : {"rk34", "rk45"}) {
    const Tableau tableau = make_tableau(name, true);
    const auto estimate = [&](double dt) {
      std::vector<double> registers(tableau.registers, 1);
      std::vector<double> plain(2, 1);
      take_step(tableau, 0.7, dt, registers);
      take_step(make_tableau(name), 0.7, dt, plain);
      EXPECT_EQ(registers[tableau.result], plain[0]);
      double error = 0;
      for (const Stage::Term& term : tableau.error) error += term.weight * (registers[term.source] - registers[0]);
      return error;
    };
    EXPECT_NEAR(std::log2(estimate(0.004) / estimate(0.002)), tableau.order, 0.1) << name;
  }
}

TEST(Schedule, StepIsShortenedToLandOnMonitorsAndTheEnd) {
  Schedule schedule(0.375, 1.25, {{0.5, 0}, {0, 2}});
  std::vector<std::tuple<double, double, bool, bool>> steps;
  while (!schedule.finished()) {
    const double length = schedule.advance();
    steps.emplace_back(length, schedule.time(), schedule.is_due(0), schedule.is_due(1));
  }
  const decltype(steps) expected = {{0.375, 0.375, false, false},
                                    {0.125, 0.5, true, true},
                                    {0.375, 0.875, false, false},
                                    {0.125, 1, true, true},
                                    {0.25, 1.25, true, true}};
  EXPECT_EQ(steps, expected);
}

TEST(Schedule, RoundOffAddsNoSliverOfAStep) {
  Schedule schedule(1e-4, 300, {{0.1, 0}, {0.3, 0}});
  std::array<int, 2> firings{};
  while (!schedule.finished()) {
    ASSERT_NEAR(schedule.advance(), 1e-4, 1e-12);
    for (int monitor = 0; monitor < 2; ++monitor) firings[monitor] += schedule.is_due(monitor) ? 1 : 0;
  }
  EXPECT_EQ(schedule.time(), 300);
  EXPECT_THAT(firings, testing::ElementsAre(3000, 1000));
}

}  // namespace
}  // namespace yoke::test
