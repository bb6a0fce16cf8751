#include "flow_decks.hpp"

namespace yoke::test {
namespace {

/// An eighth of the gap between a cylinder of radius 1 that turns at a rate of 1, and a fixed one of radius 2.
const std::string turning_sector = R"(
solver: flow
flow:
  mesh:
    box: {cells: [4, 2], lower: [1, 0], upper: [2, pi/4], order: 4, map: {x: x*cos(y), y: x*sin(y)}}
    periodic: [{from: y-lower, to: y-upper, degrees: 45}]
  equations: navier-stokes
  rotation: {rate: 1, still: [x-upper]}
  gas: {viscosity: 0.2, cp: 3.5}
  order: 4
  initial: {rho: 1, p: 20}
  boundaries: {x-lower: {type: isothermal-wall, temperature: 20}, x-upper: {type: isothermal-wall, temperature: 20}}
  time: {steady: {}}
  forces: {x-lower: {}}
  probes: {at: {a: [1.4, 0.3]}}
)";

TEST(Rotation, TaylorCouetteFlowIsTheSameAsInTheFixedFrame) {
  for (const std::string equations : {"navier-stokes", "rans"}) {
    const std::string deck = replaced(turning_sector, "navier-stokes", equations);
    const Results turning = run_deck(deck);
    const Results fixed =
        run_deck(deck, {"flow.rotation=null", "flow.boundaries.x-lower.u=-y", "flow.boundaries.x-lower.v=x"});
    for (const char* name : {"a.rho", "a.u", "a.v", "a.p", "x-lower.mz"})
      EXPECT_NEAR(turning.at(name), fixed.at(name), 2e-5) << equations << ' ' << name;
    EXPECT_NEAR(turning.at("x-lower.mz"), -4 * M_PI * 0.2 * 4 / 3 / 8, 1e-4) << equations;
  }
}

TEST(Rotation, ItTurnsAboutAnyAxis) {
  const Results solid =
      run_deck(turning_sector,
               {"flow.mesh.box={cells: [1, 4, 2], lower: [0, 1, 0], upper: [1, 2, pi/4], periodic: [x], order: 4}",
                "flow.mesh.box.map={y: 1 + y*cos(z), z: y*sin(z)}", "flow.order=3",
                "flow.mesh.periodic=[{from: z-lower, to: z-upper, degrees: 45, axis: [1, 0, 0], through: [0, 1, 0]}]",
                "flow.rotation={rate: -1, axis: [-2, 0, 0], through: [5, 1, 0], still: [y-upper]}",
                "flow.boundaries={y-lower: &wall {type: isothermal-wall, temperature: 20}, y-upper: *wall}",
                "flow.forces=null", "flow.probes.at.a=[0.5, 2.4, 0.3]"});
  const Results flat = run_deck(turning_sector, {"flow.order=3"});
  EXPECT_NEAR(solid.at("a.v"), flat.at("a.u"), 1e-4);
  EXPECT_NEAR(solid.at("a.w"), flat.at("a.v"), 1e-4);
  EXPECT_NEAR(solid.at("a.p"), flat.at("a.p"), 1e-4);
}

// Its walls push the gas round, until that turns as a solid, with p proportional to exp(rate^2 r^2 / (2 R T)).
TEST(Rotation, AGasInASquareBoxOffTheAxisTurnsWithIt) {
  const Results results =
      run_deck(turning_sector, {"flow.mesh={box: {cells: [3, 3], lower: [1, 0], upper: [2, 1], elements: mixed}}",
                                "flow.boundaries=" + on_every_side(2, "{type: isothermal-wall, temperature: 20}"),
                                "flow.rotation={rate: 2}", "flow.probes.at={a: [1.2, 0.3], b: [1.9, 0.8]}"});
  EXPECT_NEAR(results.at("a.u"), -0.6, 1e-5);
  EXPECT_NEAR(results.at("a.v"), 2.4, 1e-5);
  EXPECT_NEAR(results.at("b.p") / results.at("a.p"), std::exp(0.1 * (4.25 - 1.53)), 1e-5);
}

// The mesh turns by a quarter under a blob of density that stands still.
TEST(Rotation, InTimeWhatStandsStillGoesBackwardsOnTheMesh) {
  const Results results = run_deck(
      turning_sector,
      {"flow.mesh.box.cells=[2, 12]", "flow.mesh.box.upper=[2, 2*pi]", "flow.mesh.periodic.0.degrees=null",
       "flow.equations=euler", "flow.gas=null", "flow.rotation={rate: 1}", "flow.initial={rho: 1 + 0.1*x, p: 1}",
       "flow.boundaries={x-lower: {type: slip-wall}, x-upper: {type: slip-wall}}", "flow.time={end: pi/2}"});
  EXPECT_NEAR(results.at("a.rho"), 1 - 0.1 * 0.3, 1e-4);
  EXPECT_NEAR(results.at("a.p"), 1, 1e-4);
}

TEST(Rotation, AnAxisThatDoesNotSuitTheMeshIsRefused) {
  const auto error = [](const Strings& edits) { return error_of([&] { run_deck(turning_sector, edits); }); };
  EXPECT_THAT(error({"flow.rotation.through=[0.5, 0]"}), HasSubstr("do not move alike"));
  EXPECT_THAT(error({"flow.rotation.through=[0.5, 0]", "flow.mesh.box.upper=[2, 2*pi]", "flow.mesh.box.cells=[1, 16]",
                     "flow.mesh.periodic.0.degrees=null"}),
              HasSubstr("surface of revolution"));
  EXPECT_THAT(error({"flow.rotation.still=[x-uper]"}), HasSubstr("x-upper"));
}

}  // namespace
}  // namespace yoke::test
