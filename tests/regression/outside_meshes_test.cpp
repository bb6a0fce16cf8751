#include "flow_decks.hpp"

namespace yoke::test {
namespace {

Results run_on(const std::string& mesh, const Strings& overrides) {
  return run_deck(fmt::format("solver: flow\nflow: {{mesh: {{file: '{}'}}, equations: euler}}",
                              outside_file("data/meshes/" + mesh).string()),
                  overrides);
}

TEST(OutsideMeshes, EachKeepsAUniformFlowUniform) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/meshes/wedge.cgns");
  for (const auto& [mesh, boundaries] :
       {std::pair{"wedge.cgns", Strings{"inlet", "outlet", "upper", "lower"}},
        {"naca0012.cgns", {"BC_outflow", "BC_inflow", "BC_wall", "BC_zminus", "BC_zplus"}},
        {"sphere.cgns", {"BC_sphere", "BC_outflow", "BC_inflow", "BC_mantel"}},
        {"naca0012.su2.xz", {"airfoil", "farfield"}},
        {"flat-plate.su2.xz", {"farfield", "inlet", "outlet", "symmetry", "wall"}}}) {
    Strings overrides = {"flow.order=2", "flow.initial={rho: 1.1, u: 0.3, v: -0.2, p: 0.9}",
                         "flow.time={dt: 1e-7, end: 5e-7}", "flow.residuals={}"};
    for (const std::string& name : boundaries)
      overrides.push_back("flow.boundaries." + name + "={type: far-field, rho: 1.1, u: 0.3, v: -0.2, p: 0.9}");
    EXPECT_LT(run_on(mesh, overrides).at("residual.energy"), 1e-9) << mesh;
  }
}

TEST(OutsideMeshes, TheWedgeAtMachTwoHasTheObliqueShocksPressure) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/meshes/wedge.cgns");
  const Results results = run_on(
      "wedge.cgns", {"flow.order=1", "flow.initial={rho: 1.4, u: 2, p: 1}", "flow.time={steady: {tolerance: 1e-2}}",
                     "flow.boundaries={upper: {type: slip-wall}, lower: {type: slip-wall}}",
                     "flow.boundaries.inlet={type: supersonic-inlet, rho: 1.4, u: 2, p: 1}",
                     "flow.boundaries.outlet.type=supersonic-outlet", "flow.forces={lower: {}}"});
  // The ramp is 1 long, and rises by 10 degrees.
  EXPECT_NEAR(results.at("lower.fx") / std::tan(M_PI / 18), 1.7066, 0.017);
}

TEST(OutsideMeshes, TheFlatPlateHasBlasiusFriction) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/meshes/flat-plate.su2.xz");
  SKIP_UNLESS_THOROUGH();
  const TemporaryFolder folder;
  run_deck(folder, R"(
solver: flow
flow:
  equations: navier-stokes
  gas: {viscosity: 2.34462e-7}  # Re 1.3e6 on its length of 0.3048.
  order: 1
  riemann: hllc
  define: {P: 1/(gamma*0.2^2)}
  initial: {rho: 1, u: 1, p: P}
  boundaries:
    wall: {type: adiabatic-wall}
    symmetry: {type: slip-wall}
    inlet: {type: far-field, rho: 1, u: 1, p: P}
    farfield: {type: subsonic-outlet, p: P}
    outlet: {type: subsonic-outlet, p: P}
  time: {steady: {tolerance: 1e-6}}
  surfaces: {wall: {of: {over-blasius: 2*shear_x*sqrt(x/viscosity)/0.664}}}
)",
           {"flow.mesh.file=" + outside_file("data/meshes/flat-plate.su2.xz").string()});
  std::vector<double> on_rear_half;
  for (const auto& row : read_table(folder / "out/surfaces-wall.csv")) {
    const double x = row[1] / 0.3048;
    if (x < 0.5) continue;
    EXPECT_NEAR(row.back(), 1, 0.03) << x;
    on_rear_half.push_back(x);
  }
  EXPECT_GT(on_rear_half.size(), 10);
  EXPECT_THAT(on_rear_half, testing::Contains(testing::Gt(0.95))) << "no point lies near the trailing edge";
}

}  // namespace
}  // namespace yoke::test
