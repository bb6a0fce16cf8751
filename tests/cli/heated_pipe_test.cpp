#include "restart_fixture.hpp"
#include "support/gpu_turn.hpp"

namespace yoke::test {
namespace {

/// A turbulent pipe in SI units, fed by its mass flow and heated through its wall.
const std::string heated_pipe = R"(solver: flow
flow:
  mesh: {box: {cells: [4, 6], upper: [0.5, 1], map: {y: 0.025*(1 - (exp(6*(1 - y)) - 1)/(exp(6) - 1))}}}
  equations: rans
  axisymmetric: true
  gas: {viscosity: 1.8e-5, cp: 1005}
  order: 2
  define: {flow: 0.03}
  initial: {rho: 1.17, u: 12, p: 1e5}
  boundaries:
    x-lower: {type: mass-flow-inlet, mass-flow: flow, temperature: 300, chi: 20}
    x-upper: {type: subsonic-outlet, p: 1e5}
    y-lower: {type: axis}
    y-upper: {type: heat-flux-wall, heating: 500}
  time: {steady: {}}
  forces: {y-upper: {every-steps: 1}}
  surface-integrals: {x-upper: {of: {mass: flux_mass, energy: flux_energy}}}
  lines: {exit: {from: [0.45, 0], to: [0.45, 0.025], points: 5, of: {twice: 2*u}}}
  fields: {domain: false, boundaries: [y-upper], precision: double}
checkpoint: {}
)";

class HeatedPipe : public Restart {
 protected:
  HeatedPipe() { deck_file = deck(heated_pipe); }
  double result(const std::string& output, const std::string& name) const {
    return read_summary(folder / output).results.at(name);
  }
  Outcome sweep(const std::string& output, const Strings& more, int ranks = 0) const {
    return run_yoke(followed_by(words(output, {"checkpoint=null"}), more), ranks);
  }

  GpuTurn turn;
};

TEST_F(HeatedPipe, KeepsItsBudgetsAfterAnEditAndARestartOnThreeRanks) {
  run_to("whole", {"flow.define.flow=0.04"});
  run_to("out");
  const Outcome outcome = restart({"flow.define.flow=0.04"}, 3);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("On y-upper, y+ of the first solution points is"));
  EXPECT_NEAR(result("out", "x-upper.mass"), 0.04, 1e-8);
  EXPECT_NEAR(result("out", "x-upper.energy"), 0.04 * 1005 * 300 + 500 * M_PI * 0.05 * 0.5, 0.01);
  EXPECT_NEAR(result("out", "y-upper.fx") / result("whole", "y-upper.fx"), 1, 1e-6);
  for (const auto& row : read_table(folder / "out/lines-exit.csv")) EXPECT_DOUBLE_EQ(row.back(), 2 * row[4]);
  for (const double heat : read_dataset(folder / "whole/boundary-y-upper-000001.vtkhdf", "VTKHDF/PointData/heat_flux"))
    EXPECT_NEAR(heat, -500, 1e-6);
}

TEST_F(HeatedPipe, StartsFromALaminarRunWithTheModelsDefault) {
  run_to("laminar", {"flow.equations=navier-stokes", "flow.boundaries.x-lower.chi=null", "flow.time={end: 1e-7}"});
  run_to("out", {"flow.initial={from: laminar}", "flow.time={end: 1e-12}", "flow.probes.at.a=[0.2, 0.01]"}, 3);
  EXPECT_NEAR(result("out", "a.chi"), 3, 1e-6);
  EXPECT_NEAR(result("out", "a.u"), 12, 1e-2);
  EXPECT_NEAR(result("out", "a.p"), 1e5, 1);
}

TEST_F(HeatedPipe, ACoarseWallDrawsAWarning) {
  const Outcome outcome = run_yoke(words("out", {"flow.mesh.box.map.y=0.025*y"}));
  EXPECT_THAT(outcome.out, HasSubstr("too coarse at y-upper"));
  EXPECT_GT(result("out", "y-upper.mean-y-plus"), 1);
}

TEST_F(HeatedPipe, ASweepStartsFromTheNeighbourAndGivesTheSameAnswerSooner) {
  const Strings values = {"--sweep", "flow.define.flow=0.03,0.033"};
  ASSERT_EQ(sweep("near", values, 3).status, 0);
  ASSERT_EQ(sweep("alone", followed_by(values, {"--independent"})).status, 0);
  const std::string row = "/flow.define.flow=0.033";
  EXPECT_NEAR(result("near" + row, "y-upper.fx") / result("alone" + row, "y-upper.fx"), 1, 1e-6);
  EXPECT_LT(result("near" + row, "iterations"), 0.7 * result("alone" + row, "iterations"));
}

TEST_F(HeatedPipe, ARunThatStartsWithinItsToleranceStillFollowsItsDeck) {
  common = {"flow.time.steady.tolerance=1e-5"};
  ASSERT_EQ(sweep("out", {"--sweep", "flow.define.flow=0.03,0.030003"}).status, 0);
  EXPECT_NEAR(result("out/flow.define.flow=0.030003", "x-upper.mass"), 0.030003, 3e-7);
}

TEST_F(HeatedPipe, ATargetIsFoundByVaryingTheSweptKey) {
  run_to("whole", {"flow.define.flow=0.037"});
  const std::string target = fmt::format("y-upper.fx={}", result("whole", "y-upper.fx"));
  const Outcome outcome = sweep("out", {"--sweep", "flow.define.flow=0.03,0.033", "--target", target});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NEAR(std::stod(outcome.out.substr(outcome.out.rfind('=') + 1)), 0.037, 1e-6);
  const Outcome misnamed = sweep("other", {"--sweep", "flow.define.flow=0.03,0.033", "--target", "y-uper.fx=1"});
  EXPECT_EQ(misnamed.status, 2);
  EXPECT_THAT(misnamed.err, HasSubstr("y-upper.fx"));
}

TEST_F(HeatedPipe, ThePlotHasTheResidualAndTheForces) {
  run_to("out");
  ASSERT_EQ(run_yoke({"plot", folder / "out"}).status, 0);
  EXPECT_THAT(read_file(folder / "out/histories.svg"),
              AllOf(HasSubstr("steady: residual"), HasSubstr("forces-y-upper: fx"), HasSubstr("<path")));
  const Outcome misnamed = run_yoke({"plot", folder / "out", "residul"});
  EXPECT_EQ(misnamed.status, 2);
  EXPECT_THAT(misnamed.err, HasSubstr("residual"));
}

// Couette flow between walls that move at -1 and 1 along z has a shear of 2 mu, and each wall takes 2 mu of heat.
TEST_F(Restart, AWallsFieldsAndMeansHaveItsShearAndHeatFluxOnAnyRanks) {
  deck_file = deck(R"(solver: flow
flow:
  mesh: {box: {cells: [2, 2, 2], periodic: [x, z], elements: prisms}}
  equations: navier-stokes
  gas: {viscosity: 0.01, cp: 3.5}
  order: 3
  initial: {rho: 100/(100 + 0.72/3.5*2*y*(1 - y)), w: 2*y - 1, p: 100}
  boundaries:
    y-lower: {type: isothermal-wall, temperature: 100, w: -1}
    y-upper: {type: isothermal-wall, temperature: 100, w: 1}
  time: {dt: 5e-4, end: 0.01}
  fields: {boundaries: [y-lower], precision: double}
  averages: {of: {w: w}, boundaries: [y-lower], sample-steps: 2}
checkpoint: {}
)");
  run_to("out", {"flow.time.end=0.005"});
  ASSERT_EQ(restart({}, 3).status, 0);
  for (const char* name : {"boundary-y-lower-000002.vtkhdf", "averages-y-lower-000001.vtkhdf"}) {
    const std::vector<double> shear = read_dataset(folder / "out" / name, "VTKHDF/PointData/shear");
    for (std::size_t k = 0; k < shear.size(); ++k) ASSERT_NEAR(shear[k], k % 3 == 2 ? 0.02 : 0, 1e-4) << name;
    for (const double heat : read_dataset(folder / "out" / name, "VTKHDF/PointData/heat_flux"))
      ASSERT_NEAR(heat, 0.02, 2e-4) << name;
    for (const double y_plus : read_dataset(folder / "out" / name, "VTKHDF/PointData/y_plus")) ASSERT_GT(y_plus, 0);
  }
}

}  // namespace
}  // namespace yoke::test
