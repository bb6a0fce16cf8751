// The Euler equations as an outsider would write them, with only the members that are required and with no part of
// flow.
#include <yoke/fr_solver/add_system.hpp>
#include <yoke/plugin.hpp>

using namespace yoke;
using namespace yoke::fr;

template <class Real, int Dim>
struct PlainEuler {
  static constexpr int variables = Dim + 2;
  static constexpr Real gamma = 1.4;
  using State = Vector<Real, variables>;
  using Direction = Vector<Real, Dim>;

  static Variables conserved_variables() {
    return {Variable::scalar("density", "rho"), Variable::vector("momentum", {"mx", "my", "mz"}),
            Variable::scalar("energy", "E")};
  }

  YOKE_INLINE static Direction velocity(const State& q) { return segment<1, Dim>(q) / q[0]; }
  YOKE_INLINE static Real pressure(const State& q) {
    return (gamma - 1) * (q[Dim + 1] - q[0] * dot(velocity(q), velocity(q)) / 2);
  }

  YOKE_INLINE State flux(const State& q, const Direction& area) const {
    const Real rate = dot(velocity(q), area);
    return rate * q + pressure(q) * concatenate(concatenate(Real(0), area), rate);
  }
  YOKE_INLINE Real wave_speed(const State& q, const Direction& normal) const {
    return std::abs(dot(velocity(q), normal)) + std::sqrt(gamma * pressure(q) / q[0]);
  }
  YOKE_INLINE bool is_admissible(const State& q) const { return q[0] > 0 && pressure(q) > 0; }
};

YOKE_PLUGIN("plain_euler", registry) {
  add_system<PlainEuler, Dimensions<3>, Precisions<double>, Orders<3>>(registry, "plain_euler", "For a benchmark.");
}
