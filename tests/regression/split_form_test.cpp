#include <cmath>

#include "flow_decks.hpp"

namespace yoke::test {
namespace {

Strings on_curved_mesh(int dim, int order, const std::string& flux) {
  return {"flow.mesh=" + distorted_box(dim, 2, "1", true), fmt::format("flow.mesh.box.order={}", order == 1 ? 1 : 3),
          fmt::format("flow.order={}", order), "flow.volume-flux=" + flux};
}

TEST(SplitForm, UniformFlowStaysUniformOnCurvedElements) {
  for (const int dim : {2, 3}) {
    for (int order = 1; order <= 6; ++order) {
      Strings overrides = on_curved_mesh(dim, order, order % 2 == 0 ? "entropy-conservative" : "kinetic-energy");
      // The indicator sees a jump in density, which does not disturb the velocity and pressure of the subcells.
      overrides.insert(
          overrides.end(),
          {"flow.equations=euler", "flow.time.end=0.001", "flow.initial={rho: 1.1, u: 0.3, v: -0.2, p: 0.9}",
           "flow.integrals.of={drift: (u - 0.3)^2 + (v + 0.2)^2 + (p - 0.9)^2, share: 0}"});
      EXPECT_LT(std::sqrt(run_deck(lumpy_flow, overrides).at("drift")), 1e-14) << dim << "D, order " << order;
      overrides.insert(overrides.end(), {"flow.volume-flux=entropy-conservative", "flow.shock-capturing=subcell",
                                         "flow.initial.rho=1 + (a > 0.3)", "flow.integrals.of.share=blending"});
      const Results blended = run_deck(lumpy_flow, overrides);
      EXPECT_GT(blended.at("share"), 0.1);
      EXPECT_LT(std::sqrt(blended.at("drift")), 1e-14) << dim << "D, order " << order;
    }
  }
}

TEST(SplitForm, EntropyChangesOnlyByDissipationAtFaces) {
  for (const int dim : {2, 3}) {
    // The steps are so short that their own error is below round-off.
    const auto change = [&](const std::string& flux, const std::string& at_faces) {
      const TemporaryFolder folder;
      Strings overrides = on_curved_mesh(dim, 3, flux);
      overrides.insert(
          overrides.end(),
          {"flow.equations=euler", "flow.face-flux=" + at_faces, "flow.time={dt: 2e-5, end: 4e-4}",
           "flow.initial={rho: 1 + 0.3*a*c, u: 0.5*b + 0.2*random(), v: c, p: 1 + 0.4*b*random(), project: true}",
           "flow.integrals.of={entropy: rho*log(p/rho^gamma)}"});
      run_deck(folder, lumpy_flow, overrides);
      const auto history = read_table(folder / "out/integrals.csv");
      return history[1][1] - history[0][1];
    };
    EXPECT_NEAR(change("entropy-conservative", "central"), 0, 2e-15);
    EXPECT_GT(change("entropy-conservative", "riemann"), 1e-8);
    EXPECT_GT(std::abs(change("kinetic-energy", "central")), 1e-8);
  }
}

TEST(SplitForm, TheEstimatedStepIsStableForNoiseAtEveryOrder) {
  for (int order = 1; order <= 6; ++order) {
    for (const double viscosity : {0.0, 1.0}) {
      const TemporaryFolder folder;
      // About 50 steps.
      const double end = 30 / (order * (order + 1) * (1 + 12 * viscosity * order * (order + 1)));
      run_deck(folder, lumpy_flow,
               {"flow.mesh={box: {cells: [2, 2], periodic: [x, y]}}", "flow.volume-flux=kinetic-energy",
                "flow.ldg.tau=0", fmt::format("flow.order={}", order), fmt::format("flow.gas.viscosity={}", viscosity),
                fmt::format("flow.time={{cfl: 0.95, end: {}}}", end),
                "flow.initial={rho: 1, u: 1e-3*(random() - 0.5), v: 1e-3*(random() - 0.5), p: 1, project: true}",
                "flow.integrals.of={noise: u^2 + v^2}"});
      const auto history = read_table(folder / "out/integrals.csv");
      EXPECT_LT(history[1][1], history[0][1]) << "order " << order << ", viscosity " << viscosity;
    }
  }
}

TEST(SplitForm, RefusesWhatItCannotDoAndSaysWhatCan) {
  const auto refusal = [](Strings overrides) {
    overrides.emplace_back("flow.time.end=0");
    return error_of([&] { run_deck(thinning_gas, overrides); });
  };
  const std::string split = "flow.volume-flux=kinetic-energy";
  const std::string subcell = "flow.shock-capturing=subcell";
  EXPECT_THAT(refusal({split, "flow.mesh.box.elements=triangles"}),
              AllOf(HasSubstr("this mesh has triangles"), HasSubstr("anti-alias: [flux]")));
  EXPECT_THAT(refusal({subcell, "flow.mesh.box.elements=triangles"}),
              AllOf(HasSubstr("subcell is for quads and hexes"), HasSubstr("entropy-filter")));
  EXPECT_THAT(refusal({subcell, "flow.volume-flux=standard"}), HasSubstr("subcell needs a split form"));
  EXPECT_THAT(refusal({"flow.face-flux=central"}), HasSubstr("central needs a split form"));
  EXPECT_THAT(refusal({split, "flow.anti-alias=[flux]"}), HasSubstr("takes the place of anti-aliasing"));
  EXPECT_THAT(refusal({split, "flow.kernels=general"}), HasSubstr("only the fused kernels"));
}

const std::string tube = R"(
solver: flow
flow:
  mesh: {box: {cells: [100, 1], periodic: [y]}}
  equations: euler
  riemann: hllc
  shock-capturing: subcell
  boundaries: {x-lower: {type: supersonic-outlet}, x-upper: {type: supersonic-outlet}}
)";

TEST(Subcell, SolvesSodsTubeWithAndWithoutStepControl) {
  // The exact solution, with the values of Toro's table 4.3.
  const Strings sod = {"flow.initial={rho: 'if(x < 0.5, 1, 0.125)', p: 'if(x < 0.5, 1, 0.1)'}",
                       "flow.define={s: (x - 0.5)/0.2, c: sqrt(1.4), fan: '((5 - min(max(s, -c), -0.070273)/c)/6)^5', "
                       "exact: 'if(s < 0.92745, fan, if(s < 1.75216, 0.26557, 0.125))'}",
                       "flow.integrals.of={error: abs(rho - exact), blended: (blending > 0), at-shock: "
                       "blending*(abs(s - 1.75) < 0.1)}"};
  for (const char* time :
       {"flow.time={end: 0.2}", "flow.time={scheme: rk45, control: {atol: 1e-5, rtol: 1e-5}, end: 0.2}"}) {
    Strings overrides = sod;
    overrides.emplace_back(time);
    const Results results = run_deck(tube, overrides);
    EXPECT_LT(results.at("error"), 5e-3) << time;
    EXPECT_LT(results.at("blended"), 0.1) << time;
    EXPECT_GT(results.at("at-shock"), 0) << time;
  }
}

TEST(Subcell, LeavesASmoothVortexItsEnergy) {
  // Its energy starts at 1/8, and decays at first as exp(-6 t / Re).
  const Results results = run_deck(
      read_file(source_file("tests/regression/inviscid-vortex.yaml")),
      {"expect=null", "flow.equations=navier-stokes", "flow.gas.viscosity=1/1600", "flow.shock-capturing=subcell",
       "flow.time.end=1", "flow.integrals.of={kinetic: rho*(u^2 + v^2 + w^2)/(2*(2*pi)^3)}"});
  EXPECT_NEAR(results.at("kinetic"), std::exp(-6.0 / 1600) / 8, 0.01 / 8);
}

TEST(Subcell, KeepsANearVacuumAndABlastPositive) {
  // Toro's tests 2 and 3, with the pressures of his table 4.3 between their waves.
  const auto excess_pressure = [](int cells) {
    return run_deck(tube, {fmt::format("flow.mesh.box={{cells: [{}, 1], periodic: [y]}}", cells),
                           "flow.initial={rho: 1, u: 2*sign(x - 0.5), p: 0.4}", "flow.time.end=0.15",
                           "flow.probes.at.a=[0.52, 0]"})
               .at("a.p") -
           0.00189;
  };
  // The first steps heat the middle, over a width of a few elements.
  EXPECT_LT(std::abs(excess_pressure(200)), std::abs(excess_pressure(50)));
  for (const std::string precision : {"double", "single"}) {
    if (precision == "single" && !flow_has_single_precision()) continue;
    const Results blast =
        run_deck(tube, {"flow.initial={rho: 1, p: 'if(x < 0.503, 1000, 0.01)', project: true}", "flow.time.end=0.012",
                        "flow.probes.at.a=[0.6, 0]", "backend.precision=" + precision});
    EXPECT_NEAR(blast.at("a.p"), 460.894, 0.01 * 460.894) << precision;
  }
}

TEST(Subcell, ShuAndOshersWaveConvergesToAFineRun) {
  const auto densities = [](int cells) {
    const TemporaryFolder folder;
    run_deck(folder, tube,
             {fmt::format("flow.mesh.box={{cells: [{}, 1], lower: [-5, 0], upper: [5, 10], periodic: [y]}}", cells),
              "flow.define.behind=x < -4",
              "flow.initial={rho: 'if(behind, 3.857143, 1 + 0.2*sin(5*x))', u: 2.629369*behind, p: 1 + 9.33333*behind}",
              "flow.boundaries.x-lower={type: supersonic-inlet, rho: 3.857143, u: 2.629369, p: 10.33333}",
              "flow.time={scheme: tvd-rk3, end: 1.8}", "flow.lines.a={from: [-4.99, 0], to: [4.98, 0], points: 500}"});
    std::vector<double> values;
    for (const auto& row : read_table(folder / "out/lines-a.csv")) {
      if (row[0] > 0) values.push_back(row[3]);
    }
    return values;
  };
  const std::vector<double> fine = densities(400);
  const auto error = [&](int cells) {
    const std::vector<double> coarse = densities(cells);
    double sum = 0;
    for (std::size_t k = 0; k < fine.size(); ++k) sum += std::abs(coarse[k] - fine[k]);
    return sum;
  };
  // With shocks the error falls at first order, once the waves behind them are resolved.
  EXPECT_LT(error(200), error(100) / 2);
}

}  // namespace
}  // namespace yoke::test
