#include "flow_decks.hpp"

namespace yoke::test {
namespace {

/// A pipe of radius 1 and length 2, driven by a force of 0.4 on each unit of volume. So u = 1 - r^2.
const std::string driven_pipe = R"(
solver: flow
flow:
  mesh: {box: {cells: [2, 6], upper: [2, 1], periodic: [x]}}
  equations: navier-stokes
  axisymmetric: true
  gas: {viscosity: 0.1, cp: 3.5}
  order: 3
  initial: {rho: 1, p: 100}
  source: {momentum-x: 0.4, energy: 0.4*u}
  boundaries: {y-lower: {type: axis}, y-upper: {type: isothermal-wall, temperature: 100}}
  time: {steady: {}}
  integrals: {of: {error: (u - 1 + y^2)^2 + v^2 + w^2, mass: rho}}
  forces: {y-upper: {}}
  probes: {at: {centre: [1, 0]}, of: {T: T}}
)";

TEST(Axisymmetric, APipeHasPoiseuillesFlow) {
  for (const std::string shape : {"quads", "triangles"}) {
    const Results results = run_deck(driven_pipe, {"flow.mesh.box.elements=" + shape});
    EXPECT_LT(std::sqrt(results.at("error")), 1e-5) << shape;
    EXPECT_NEAR(results.at("mass"), 2 * M_PI, 1e-10) << shape;
    EXPECT_NEAR(results.at("y-upper.fx"), 0.4 * 2 * M_PI, 1e-6) << shape;
    // The heat of the shear warms the centre by Pr U^2 / (4 cp).
    EXPECT_NEAR(results.at("centre.T") - 100, 0.72 / 14, 2e-4) << shape;
  }
}

TEST(Axisymmetric, SwirlBetweenCylindersHasTheExactTorque) {
  const Results results =
      run_deck(driven_pipe, {"flow.mesh.box={cells: [1, 4], lower: [0, 1], upper: [2, 2], periodic: [x]}",
                             "flow.boundaries.y-lower={type: isothermal-wall, temperature: 100, w: 1}",
                             "flow.source=null", "flow.probes=null", "flow.integrals.of={error: (w - (4/y - y)/3)^2}"});
  EXPECT_LT(std::sqrt(results.at("error")), 2e-4);
  EXPECT_NEAR(results.at("y-upper.mx") / (2 * 4 * M_PI * 0.1 * 4 / 3), 1, 1e-4);
}

// The swirl decays as a Bessel function, whose first zero is 3.8317. Its series has converged on this radius.
TEST(Axisymmetric, ASwirlRoundTheAxisDecaysAtBesselsRate) {
  const std::string series = "y*(1 - s/2*(1 - s/6*(1 - s/12*(1 - s/20*(1 - s/30*(1 - s/42*(1 - s/56)))))))";
  const Results results =
      run_deck(driven_pipe, {"flow.source=null", "flow.time={end: 0.2}", "flow.mesh.box.cells=[1, 3]",
                             "flow.probes.at.centre=[1, 0.5]", "flow.define={s: (3.831706*y/2)^2, J: '" + series + "'}",
                             "flow.initial.w=0.01*J", "flow.probes.of={share: w/(0.01*J)}"});
  EXPECT_NEAR(results.at("centre.share"), std::exp(-0.1 * 3.831706 * 3.831706 * 0.2), 1e-3);
}

/// The half angle of the cone behind a shock at that angle in a stream at Mach 2, and the ratio of pressures on it, by
/// Taylor and Maccoll's equation. Speeds are over that of a flow into a vacuum.
std::pair<double, double> cone_behind(double shock) {
  const double mach = 2, normal = mach * std::sin(shock), speed = 1 / std::sqrt(1 + 5 / (mach * mach));
  const double compression = 6 * normal * normal / (normal * normal + 5), step = 1e-6;
  double angle = shock, along = speed * std::cos(shock), across = -speed * std::sin(shock) / compression;
  const double behind = 1 - along * along - across * across;
  for (; across < 0; angle -= step) {
    const double sound = 0.2 * (1 - along * along - across * across);
    const double slope =
        (along * across * across - sound * (2 * along + across / std::tan(angle))) / (sound - across * across);
    along -= step * across;
    across -= step * slope;
  }
  return {angle, (7 * normal * normal - 1) / 6 * std::pow((1 - along * along) / behind, 3.5)};
}

TEST(Axisymmetric, AConeAtMachTwoHasTaylorAndMaccollsPressure) {
  const auto [angle, pressure] = cone_behind(38 * M_PI / 180);
  const Results results = run_deck(fmt::format(R"(
solver: flow
flow:
  mesh: {{box: {{cells: [20, 16], map: {{y: x*tan({}) + y*(0.2 + 0.6*x)}}}}}}
  equations: euler
  axisymmetric: true
  order: 2
  free-stream: {{mach: 2, temperature: 300}}
  boundaries: {{x-lower: {{type: far-field}}, y-upper: {{type: far-field}}, x-upper: {{type: supersonic-outlet}}, y-lower: {{type: slip-wall}}}}
  time: {{steady: {{tolerance: 1e-8}}}}
  surface-integrals: {{y-lower: {{of: {{load: (x > 0.5)*p/p_inf, area: x > 0.5}}}}}}
)",
                                               angle));
  EXPECT_NEAR(results.at("y-lower.load") / results.at("y-lower.area"), pressure, 0.005 * pressure);
  EXPECT_NEAR(results.at("y-lower.area"), 0.75 * M_PI * std::tan(angle) / std::cos(angle), 1e-10);
}

TEST(Axisymmetric, AMeshOrAnAxisInTheWrongPlaceIsRefused) {
  const auto error = [](const Strings& edits) { return error_of([&] { run_deck(driven_pipe, edits); }); };
  EXPECT_THAT(error({"flow.mesh.box.lower=[0, -1]"}), HasSubstr("radius"));
  EXPECT_THAT(error({"flow.mesh.box.lower=[0, 0.5]", "flow.probes=null"}), HasSubstr("axis"));
  EXPECT_THAT(error({"flow.boundaries.y-lower.type=slip-wall"}), HasSubstr("axis"));
  EXPECT_THAT(error({"flow.axisymmetric=false"}), HasSubstr("only an axisymmetric flow has an axis"));
}

}  // namespace
}  // namespace yoke::test
