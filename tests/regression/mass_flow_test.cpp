#include "flow_decks.hpp"

namespace yoke::test {
namespace {

/// A duct that narrows from a height of 1 to 0.8, with air from a reservoir at 1 bar and 300 K. R is 287.
const std::string narrowing_duct = R"(
solver: flow
flow:
  mesh: {box: {cells: [12, 2], upper: [6, 1], order: 3, map: {y: y*(0.9 - 0.1*tanh(1.5*(x - 3)))}}}
  equations: euler
  gas: {cp: 1004.5}
  order: 3
  initial: {rho: 1.16, u: 50, p: 1e5}
  boundaries:
    x-lower: {type: total-pressure-inlet, p: 1e5, temperature: 300}
    x-upper: {type: mass-flow-outlet, mass-flow: 139.33}
    y-lower: {type: slip-wall}
    y-upper: {type: slip-wall}
  time: {steady: {}}
  surface-integrals: {x-lower: {of: {mass: flux_mass, energy: flux_energy}}, x-upper: {of: {mass: flux_mass}}}
  probes: {at: {exit: [5.9, 0.4]}, of: {mach: mach}}
)";

// In isentropic flow at Mach 0.5 the mass flux is p0 sqrt(gamma / (R T0)) M / 1.05^3, and p is p0 / 1.05^3.5.
TEST(MassFlow, AnOutletAndAnInletGiveTheIsentropicState) {
  const Strings by_inlet = {"flow.boundaries.x-lower={type: mass-flow-inlet, mass-flow: 139.33, temperature: 300}",
                            "flow.boundaries.x-upper={type: subsonic-outlet, p: 1e5/1.05^3.5}"};
  for (const Strings& variant : {Strings(), by_inlet}) {
    const Results results = run_deck(narrowing_duct, variant);
    EXPECT_NEAR(results.at("x-upper.mass"), 139.33, 1e-6);
    EXPECT_NEAR(results.at("x-lower.mass"), -139.33, 1e-6);
    EXPECT_NEAR(results.at("x-lower.energy") / (-139.33 * 1004.5 * 300), 1, 1e-5);
    EXPECT_NEAR(results.at("exit.mach"), 0.5, 5e-4);
  }
}

TEST(MassFlow, InTimeTheMassFollowsTheGivenRates) {
  const Results results = run_deck(
      narrowing_duct,
      {"flow.boundaries.x-lower={type: mass-flow-inlet, mass-flow: 60 + 1000*t, temperature: 300}",
       "flow.boundaries.x-upper.mass-flow=50", "flow.time={end: 0.01}", "flow.integrals.of={gain: rho - 1.16}"});
  EXPECT_NEAR(results.at("gain"), 10 * 0.01 + 500 * 1e-4, 1e-10);
}

TEST(MassFlow, ThroughAnAxisymmetricPipeItIsThatOfTheWholeCircle) {
  const Results results = run_deck(narrowing_duct, {"flow.axisymmetric=true", "flow.boundaries.y-lower.type=axis",
                                                    "flow.boundaries.x-upper.mass-flow=139.33/0.8*pi*0.64"});
  EXPECT_NEAR(results.at("exit.mach"), 0.5, 5e-4);
}

TEST(MassFlow, MoreThanTheDuctPassesIsAFailureThatSaysSo) {
  EXPECT_THAT(error_of(
                  [] {
                    run_deck(narrowing_duct, {"flow.boundaries.x-upper.mass-flow=500", "flow.order=1"});
                  },
                  ExitStatus::RunFailed),
              HasSubstr("not the given 500"));
}

TEST(MassFlow, AnInletsDirectionMustLeadInwards) {
  for (const std::string type : {"mass-flow-inlet, mass-flow: 1", "total-pressure-inlet, p: 1e5"}) {
    const std::string inlet = "flow.boundaries.x-lower={type: " + type + ", temperature: 300, v: 0.3}";
    EXPECT_THAT(error_of([&] { run_deck(narrowing_duct, {inlet}); }), HasSubstr("does not lead into the domain"));
  }
}

// The conductivity is mu cp / Pr = 0.5.
TEST(HeatFluxWall, AGasAtRestConductsItsHeatByFouriersLaw) {
  const Results results = run_deck(R"(
solver: flow
flow:
  mesh: {box: {cells: [1, 4], periodic: [x], elements: mixed}}
  equations: navier-stokes
  gas: {viscosity: 0.1, cp: 3.5, prandtl: 0.7}
  initial: {rho: 1, p: 10}
  boundaries: {y-lower: {type: heat-flux-wall, heating: 1}, y-upper: {type: isothermal-wall, temperature: 10}}
  time: {steady: {}}
  surface-integrals: {y-lower: {of: {heat: heat_flux, T: T}}, y-upper: {of: {heat: heat_flux}}}
)");
  EXPECT_NEAR(results.at("y-lower.heat"), -1, 1e-10);
  EXPECT_NEAR(results.at("y-upper.heat"), 1, 1e-8);
  EXPECT_NEAR(results.at("y-lower.T"), 12, 1e-4);
}

}  // namespace
}  // namespace yoke::test
