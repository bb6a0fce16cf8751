// Quantile regression, as a plugin of its own: the fitted line has the fraction `level` of the labels below it.
#include <yoke/linear/loss.hpp>
#include <yoke/plugin.hpp>

namespace {

using namespace yoke::linear;

struct Pinball {
  static constexpr Task task = Task::Regression;
  static constexpr bool smooth = false;
  double level;

  KOKKOS_FUNCTION double value(double z, double y) const { return (y - z) * (y > z ? level : level - 1); }
  // The dual variable lies between the loss's two slopes.
  KOKKOS_FUNCTION double conjugate(double a, double y) const { return -a * y; }
  KOKKOS_FUNCTION double curvature(double a, double /*y*/) const { return a > level - 1 && a < level ? 0 : kink; }
  KOKKOS_FUNCTION double step(double a, double z, double q, double y) const {
    return clamp(a + (y - z) / q, level - 1, level);
  }
};

}  // namespace

YOKE_PLUGIN("quantile", registry) {
  using yoke::Option;
  const Option keys = Option::group("quantile", "Linear quantile regression.",
                                    {Option::number("level", "The quantile.").between(0, 1).defaults_to("0.5")});
  registry.add_solver(
      solver_type(keys, [](const yoke::Value& options) { return objective_of(Pinball{options["level"].number()}); }));
}
