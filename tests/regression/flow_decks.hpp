#pragma once

#include <cstdlib>
#include <yoke/memory.hpp>

#include "support/device_tests.hpp"

#define SKIP_UNLESS_THOROUGH()                                          \
  if (!yoke::is_gpu_build() && std::getenv("YOKE_THOROUGH") == nullptr) \
  GTEST_SKIP() << "it needs a GPU, or YOKE_THOROUGH=1"

namespace yoke::test {

/// A `flow.mesh` of n^dim cells on [0, side]^dim. No element is affine, and the box keeps its flat sides and
/// stays periodic.
inline std::string distorted_box(int dim, int n, const std::string& side, bool periodic) {
  const auto wave = [&](char axis) { return fmt::format("sin(2*pi*{}/({}) + 0.6)", axis, side); };
  const auto moved = [&](char axis, const std::string& by) {
    return fmt::format("{0}: '{0} + 0.05*{1}*sin(2*pi*{0}/({1}))*{2}'", axis, side, by);
  };
  const std::string map =
      dim == 2 ? moved('x', wave('y')) + ", " + moved('y', wave('x'))
               : moved('x', wave('y') + "*" + wave('z')) + ", " + moved('y', wave('z')) + ", " + moved('z', wave('x'));
  return fmt::format("{{box: {{cells: [{}], upper: [{}], periodic: [{}], map: {{{}}}}}}}",
                     fmt::join(std::vector(dim, n), ", "), fmt::join(Strings(dim, side), ", "),
                     !periodic  ? ""
                     : dim == 2 ? "x, y"
                                : "x, y, z",
                     map);
}

/// A `flow.boundaries` with one condition on every side of a box.
inline std::string on_every_side(int dim, const std::string& condition) {
  Strings entries;
  for (const char axis : std::string("xyz", dim))
    entries.push_back(fmt::format("{0}-lower: {1}, {0}-upper: {1}", axis, condition));
  return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

/// A uniform gas with rho' = -2 t rho^2, so rho = 1 / (1 + t^2). It lacks only a time.
inline const std::string thinning_gas = R"(
solver: flow
flow:
  mesh: {box: {cells: [1, 1], upper: [100, 100], periodic: [x, y]}}
  equations: euler
  order: 1
  initial: {rho: 1, p: 1}
  source: {mass: -2*t*rho^2}
  probes: {at: {a: [50, 50]}}
)";

/// A lumpy viscous flow with period 1, with weighted integrals of its state and gradient. It lacks only a mesh.
inline const std::string lumpy_flow = R"(
solver: flow
flow:
  equations: navier-stokes
  gas: {viscosity: 0.002, cp: 3.5}
  define: {a: sin(2*pi*(x + z) + 1), b: cos(2*pi*(y - z) + 2), c: sin(2*pi*(x + y))}
  initial: {rho: 1 + 0.1*a, u: 0.3 + 0.1*b, v: 0.1*c - 0.2, p: 1 + 0.1*a*b}
  time: {dt: 5e-4, end: 0.01}
  integrals:
    of:
      mass: rho
      momentum: rho*u
      energy: p/(gamma - 1) + rho*(u^2 + v^2)/2
      weighted: (rho + 2*u + 3*v + 4*p)*(a + b*c)
)";

}  // namespace yoke::test
