#include <cmath>

#include "flow_decks.hpp"

// Each run starts far from its answer, so that a boundary that did nothing would fail.
namespace yoke::test {
namespace {

/// Couette flow between y = 0 and y = 1. The gas has R = 1, so T = p / rho.
const std::string couette = R"(
solver: flow
flow:
  mesh: {box: {cells: [1, 2], upper: [4, 1], periodic: [x]}}
  equations: navier-stokes
  gas: {viscosity: 0.2, prandtl: 0.7, cp: 3.5}
  order: 4
  define: {speed: 0.5, heating: prandtl*speed^2/(2*cp)}
  initial: {rho: 1, p: 1.1}
  time: {scheme: rk45, dt: 1e-3, end: 25}
)";

void expect_couette(const std::string& floor, const std::string& lid, const std::string& temperature,
                    Strings overrides = {}, const std::string& velocity_error = "(u - speed*y)^2 + v^2") {
  overrides.push_back(fmt::format("flow.boundaries={{y-lower: {{{}}}, y-upper: {{{}}}}}", floor, lid));
  overrides.push_back(
      fmt::format("flow.integrals.of={{velocity: {}, temperature: (p/rho - ({}))^2}}", velocity_error, temperature));
  const Results errors = run_deck(couette, overrides);
  EXPECT_LT(std::sqrt(errors.at("velocity")), 2e-6);
  EXPECT_LT(std::sqrt(errors.at("temperature")), 2e-6) << "viscous heating is 0.025";
}

TEST(Walls, IsothermalWallsGiveCouetteFlow) {
  expect_couette("type: isothermal-wall, temperature: 1", "type: isothermal-wall, temperature: 1.05, u: speed",
                 "1 + 0.05*y + heating*y*(1 - y)");
}

TEST(Walls, AdiabaticWallReachesTheRecoveryTemperature) {
  expect_couette("type: adiabatic-wall", "type: isothermal-wall, temperature: 1, u: speed", "1 + heating*(1 - y^2)");
}

TEST(Walls, MovingAdiabaticWallDoesWorkIn3D) {
  expect_couette("type: isothermal-wall, temperature: 1", "type: adiabatic-wall, u: 0.6*speed, w: 0.8*speed",
                 "1 + heating*y*(2 - y)",
                 {"flow.mesh={box: {cells: [1, 1, 1], upper: [4, 1, 4], periodic: [x, z]}}", "flow.order=5"},
                 "(u - 0.6*speed*y)^2 + v^2 + (w - 0.8*speed*y)^2");
}

TEST(Walls, SlipWallTakesNoShearOrHeat) {
  expect_couette("type: slip-wall", "type: isothermal-wall, temperature: 1, u: speed", "1", {"flow.time.end=35"},
                 "(u - speed)^2 + v^2");
}

/// Linear acoustics, with a sound speed and density of 1. "error" is relative to the amplitude.
const std::string acoustics = R"(
solver: flow
flow:
  mesh: {box: {cells: [8, 1], periodic: [y]}}
  equations: euler
  order: 5
  define: {small: 1e-6, mach: 0.3, p0: 1/gamma, wave: 0}
  initial: {rho: 1, u: mach, p: p0}
  time: {dt: 1e-3, end: 3}
  integrals:
    of: {error: ((p - p0 - wave)/small)^2}
)";

const std::string undisturbed = "{type: far-field, rho: 1, u: mach, p: p0}";

double acoustic_error(const Strings& overrides) { return std::sqrt(run_deck(acoustics, overrides).at("error")); }

TEST(Walls, SlipWallsHoldAStandingWaveInATurnedBox) {
  const std::string mode = "small*cos(pi*(0.8*x + 0.6*y))*cos(pi*(0.8*y - 0.6*x))*cos(sqrt(2)*pi*t)";
  EXPECT_LT(acoustic_error({"flow.mesh={box: {cells: [3, 3], map: {x: 0.8*x - 0.6*y, y: 0.6*x + 0.8*y}}}",
                            "flow.define.wave=" + mode, "flow.initial={rho: 1 + wave, p: p0 + wave}",
                            "flow.boundaries=" + on_every_side(2, "{type: slip-wall}")}),
            1e-5);
}

TEST(Walls, ViscousFlowBetweenSlipWallsIsHalfOfItsMirroredFlow) {
  const Strings symmetric = {"flow.initial={rho: 1 + 0.1*cos(pi*y), u: 0.1*cos(pi*y), v: 0.1*sin(pi*y), p: 1}",
                             "flow.ldg={beta: 0, tau: 0}", "flow.time={dt: 2e-4, end: 0.2}",
                             "flow.probes.at={a: [1, 0.1]}"};
  Strings half = symmetric;
  Strings whole = symmetric;
  half.emplace_back("flow.boundaries={y-lower: {type: slip-wall}, y-upper: {type: slip-wall}}");
  whole.emplace_back("flow.mesh.box={cells: [1, 4], lower: [0, -1], upper: [4, 1], periodic: [x, y]}");
  const Results mirrored = run_deck(couette, whole);
  for (const auto& [name, value] : run_deck(couette, half)) EXPECT_NEAR(value, mirrored.at(name), 1e-13) << name;
}

TEST(OpenBoundaries, FarFieldLetsSoundLeave) {
  for (const char* mach : {"flow.define.mach=0.5", "flow.define.mach=1.5"}) {
    EXPECT_LT(acoustic_error({mach, "flow.initial={rho: 1 + small*sin(pi*x)^6, u: mach, p: p0 + small*sin(pi*x)^6}",
                              "flow.integrals.of.error=((p - p0)^2 + (rho - 1)^2)/small^2",
                              fmt::format("flow.boundaries={{x-lower: {0}, x-upper: {0}}}", undisturbed)}),
              1e-5)
        << mach;
  }
}

TEST(OpenBoundaries, SubsonicInletDrivesASoundWaveDownstream) {
  EXPECT_LT(
      acoustic_error({"flow.define.wave=small*sin(2*(t - x/(1 + mach)))^3", "flow.time.end=4.5",
                      "flow.boundaries={x-lower: {type: subsonic-inlet, rho: 1 + wave, u: mach + wave}, x-upper: " +
                          undisturbed + "}"}),
      1e-5);
}

TEST(OpenBoundaries, SubsonicOutletDrivesASoundWaveUpstream) {
  EXPECT_LT(acoustic_error(
                {"flow.define.wave=small*sin(2*(t + (x - 1)/(1 - mach)))^3",
                 "flow.boundaries={x-lower: " + undisturbed + ", x-upper: {type: subsonic-outlet, p: p0 + wave}}"}),
            1e-5);
}

TEST(OpenBoundaries, SubsonicInletAndOutletSetTheSteadyState) {
  const std::string inlet = "{type: subsonic-inlet, rho: 1.2, u: 0.4, v: 0.1}";
  const Results state =
      run_deck(acoustics, {"flow.mesh.box.cells=[1, 1]", "flow.order=1", "flow.time={dt: 0.05, end: 300}",
                           "flow.probes.at={a: [0.5, 0.5]}", "flow.boundaries.x-lower=" + inlet,
                           "flow.boundaries.x-upper={type: subsonic-outlet, p: 0.8}"});
  for (const auto& [name, value] : Results{{"a.rho", 1.2}, {"a.u", 0.4}, {"a.v", 0.1}, {"a.p", 0.8}})
    EXPECT_NEAR(state.at(name), value, 1e-8) << name;
}

TEST(OpenBoundaries, SupersonicInletAndOutletCarryAnObliqueEntropyWave) {
  const Results results = run_deck(
      acoustics,
      {"flow.mesh=" + distorted_box(2, 4, "1", false), "flow.define.wave=1 + 0.2*sin(2*x + y - 7*t)",
       "flow.initial={rho: 1, u: 2, v: 3, p: 0.99*p0}", "flow.time={dt: 1e-3, end: 2}",
       "flow.boundaries=" + on_every_side(2, "{type: supersonic-inlet, rho: wave, u: 2, v: 3, p: p0}"),
       "flow.boundaries.x-upper={type: supersonic-outlet}", "flow.boundaries.y-upper={type: supersonic-outlet}",
       "flow.integrals.of.error=(rho - wave)^2 + (u - 2)^2 + (v - 3)^2 + (p - p0)^2"});
  EXPECT_LT(std::sqrt(results.at("error")), 1e-7);
}

}  // namespace
}  // namespace yoke::test
