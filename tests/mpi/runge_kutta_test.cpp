#include <yoke/time/runge_kutta.hpp>
#include <yoke/time/stepper.hpp>

#include "support/device_tests.hpp"

namespace yoke::test {

/// y' = -2 t y^2, which takes y(0) = 1 to y(1) = 1/2.
struct Riccati : stepping::RightHandSide<double> {
  std::int64_t size() const override { return 1; }
  void evaluate(double time, const double* y, double* rate) override {
    Kokkos::parallel_for(
        "test::riccati", Range(execution_space(), 0, 1),
        KOKKOS_LAMBDA(std::int64_t i) { rate[i] = -2 * time * y[i] * y[i]; });
  }
  double spectral_radius(const double* /*y*/) override { return 4; }
};

static double error_at_the_end(const stepping::TimeSettings& settings) {
  Riccati riccati;
  stepping::RungeKutta<double> scheme(settings.tableau, riccati);
  copy_to_device(execution_space(), scheme.solution(), {1.0});
  stepping::Stepper stepper(settings, scheme, Communicator::alone(), 1, {});
  while (!stepper.schedule().finished() && stepper.step(0)) continue;
  return std::abs(to_host(execution_space(), scheme.solution())[0] - 0.5);
}

TEST(PlainRightHandSide, IsIntegratedAtEachSchemesOrder) {
  for (const auto& [name, order] :
       {std::pair("rk4", 4), std::pair("tvd-rk3", 3), std::pair("rk34", 3), std::pair("rk45", 4)}) {
    const stepping::Tableau tableau = stepping::make_tableau(name);
    EXPECT_NEAR(
        std::log2(error_at_the_end({tableau, 1.0 / 80, 1, {}, 1}) / error_at_the_end({tableau, 1.0 / 160, 1, {}, 1})),
        order, 0.15)
        << name;
  }
}

TEST(PlainRightHandSide, MeetsAToleranceFromAFirstStepThatIsFarTooLong) {
  const stepping::StepControl control{1e-9, 0, false, 1, 0.8, 0.3, 2.5};
  EXPECT_LT(error_at_the_end({stepping::make_tableau("rk45", true), 1, 1, control, 1}), 1e-8);
}

}  // namespace yoke::test
