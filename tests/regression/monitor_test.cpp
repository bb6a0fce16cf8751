#include "flow_decks.hpp"

namespace yoke::test {
namespace {

using testing::ElementsAre;

const std::string polynomial = R"(
solver: flow
flow:
  mesh: {box: {cells: [2, 3, 2], upper: [2, 1, 1], map: {x: x + 0.1*x*(2 - x)*y*z}}}
  equations: navier-stokes
  gas: {viscosity: 0.01}
  order: 3
  initial: {rho: 2, u: x + 2*y, v: 3*z, w: -x, p: 5 + y}
  time: {dt: 0.001, end: 0}
)";

const std::string sides =
    "flow.boundaries=" + on_every_side(3, "{type: supersonic-inlet, rho: 2, u: x + 2*y, v: 3*z, w: -x, p: 5 + y}");

TEST(Integrals, PolynomialsAndTheirGradientsAreExact) {
  const Results results = run_deck(
      polynomial, {sides,
                   "flow.integrals.of={volume: 1, xy: x*y, ux: grad_u_x, uy: grad_u_y, vz: grad_v_z, wx: grad_w_x, "
                   "py: grad_p_y, px: grad_p_x, rhoz: grad_rho_z, w: w}"});
  const Results exact = {{"volume", 2}, {"xy", 1}, {"ux", 2}, {"uy", 4},   {"vz", 6},
                         {"wx", -2},    {"py", 2}, {"px", 0}, {"rhoz", 0}, {"w", -2}};
  for (const auto& [name, value] : exact) EXPECT_NEAR(results.at(name), value, 1e-12) << name;
}

TEST(Integrals, GradientIsCorrectedForJumps) {
  // The density is constant in each element, so all of its rise is in the correction.
  const Results results = run_deck(
      polynomial, {"flow.mesh={box: {cells: [2, 1], periodic: [y]}}", "flow.initial={rho: 1 + (x > 0.5), p: 1}",
                   "flow.boundaries={x-lower: {type: slip-wall}, x-upper: {type: slip-wall}}", "flow.ldg.beta=0.2",
                   "flow.integrals.of={left: grad_rho_x*(x < 0.5), right: grad_rho_x*(x > 0.5)}"});
  EXPECT_NEAR(results.at("left"), 0.7, 1e-13);
  EXPECT_NEAR(results.at("right"), 0.3, 1e-13);
}

TEST(Probes, ReadThePolynomialInsideAndOnTheBoundary) {
  const TemporaryFolder folder;
  const Results results =
      run_deck(folder, polynomial, {sides, "flow.probes.at={a: [0.7, 0.2, 0.9], corner: [2, 1, 1]}"});
  EXPECT_NEAR(results.at("corner.u"), 4, 1e-12);
  EXPECT_THAT(read_file(folder / "out/probes.csv"), testing::StartsWith("t,x,y,z,rho,u,v,w,p\n"));
  EXPECT_THAT(read_table(folder / "out/probes.csv")[0],
              testing::Pointwise(testing::DoubleNear(1e-12), {0.0, 0.7, 0.2, 0.9, 2.0, 1.1, 2.7, -0.7, 5.2}));
}

TEST(Monitors, FireAtTheStartOnTheirCadenceAndAtTheEnd) {
  const TemporaryFolder folder;
  run_deck(folder, lumpy_flow,
           {"flow.mesh=" + distorted_box(2, 3, "1", true), "flow.time={dt: 0.001953125, end: 0.01}",
            "flow.integrals.every=0.00390625", "flow.probes={every-steps: 5, at: {a: [0.1, 0.1]}}"});
  const auto times = [&](const char* file) {
    std::vector<double> column;
    for (const auto& row : read_table(folder / file)) column.push_back(row[0]);
    return column;
  };
  EXPECT_THAT(times("out/integrals.csv"), ElementsAre(0, 0.00390625, 0.0078125, 0.01));
  EXPECT_THAT(times("out/probes.csv"), ElementsAre(0, 0.009765625, 0.01));
}

TEST(Monitors, DoNotDisturbTheSolution) {
  const Strings walls = {"flow.mesh=" + distorted_box(2, 3, "1", false),
                         "flow.boundaries=" + on_every_side(2, "{type: adiabatic-wall}"),
                         "flow.integrals.of={a: grad_u_y^2}"};
  Strings watched = walls;
  watched.emplace_back("flow.integrals.every-steps=1");
  EXPECT_DOUBLE_EQ(run_deck(lumpy_flow, watched).at("a"), run_deck(lumpy_flow, walls).at("a"));
}

}  // namespace
}  // namespace yoke::test
