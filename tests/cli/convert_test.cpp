#include "cli/cli_fixture.hpp"

namespace yoke::test {
namespace {

using testing::Not;

struct PyfrCase {
  std::string name;
  std::string mesh_extension;
  Strings overrides;  ///< For both decks: a few steps, and what the hand-written one chooses otherwise.
  double tolerance;
};

std::ostream& operator<<(std::ostream& stream, const PyfrCase& one) { return stream << one.name; }

class Convert : public Cli {
 protected:
  Outcome convert(const std::string& text, Strings more = {}) const {
    more.insert(more.begin(), {"convert", deck(text, "case.ini"), folder / "channel.msh"});
    return run_yoke(more);
  }

  const std::string stream = read_file(source_file("tests/fuzz/seeds/ini/monitors.ini"));
};

class ConvertedCase : public Cli, public testing::WithParamInterface<PyfrCase> {
 protected:
  nlohmann::json results(const std::string& text, Strings overrides) const {
    overrides.insert(overrides.end(),
                     {"expect=null", "checkpoint=null", "flow.fields=null", "flow.probes=null", "flow.forces=null"});
    overrides.emplace_back(
        "flow.integrals={of: {mass: rho, moment: rho*(x + 2*y + 40), pressure: p*(x + 20), "
        "kinetic: rho*(u^2 + 2*v^2), shear: grad_u_x^2 + grad_u_y^2}}");
    Strings arguments = {"--overwrite"};
    for (const std::string& assignment : overrides) arguments.insert(arguments.end(), {"--set", assignment});
    const Outcome outcome = run(text, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return summary()["results"];
  }
};

TEST_P(ConvertedCase, GivesTheResultsOfTheHandWrittenDeck) {
  const PyfrCase& one = GetParam();
  const std::string stem = "data/flow/" + one.name + "/" + one.name;
  SKIP_WITHOUT_OUTSIDE_FILE(stem + ".ini");
  const std::string mesh = outside_file(stem + one.mesh_extension);
  Strings arguments = {"convert", outside_file(stem + ".ini"), mesh};
  if (one.name == "triangular-aerofoil") arguments.insert(arguments.end(), {"--drop", "solver-plugin-turbulence"});
  const Outcome converted = run_yoke(arguments);
  ASSERT_EQ(converted.status, 0) << converted.err;
  const fs::path own = source_file("tests/cases/" + one.name + ".yaml");
  const std::string by_hand = read_file(exists(own) ? own : outside_file("decks/" + one.name + ".yaml"));
  EXPECT_EQ(yaml(converted.out)["flow"]["order"].text(), yaml(by_hand)["flow"]["order"].text());
  EXPECT_EQ(yaml(converted.out)["flow"]["initial"].has("project"), yaml(by_hand)["flow"]["initial"].has("project"));

  Strings with_mesh = one.overrides;
  with_mesh.push_back("flow.mesh.file=" + nlohmann::json(fs::absolute(mesh)).dump());
  const nlohmann::json expected = results(by_hand, with_mesh);
  const nlohmann::json found = results(converted.out, one.overrides);
  ASSERT_EQ(expected.size(), 5);
  for (const auto& [name, value] : expected.items()) {
    EXPECT_NEAR(found.at(name).get<double>(), value.get<double>(), one.tolerance * std::abs(value.get<double>()))
        << name;
  }
}

// The shock tubes' .ini files round 1/6, sqrt(3) and p/gamma, which their decks do not.
INSTANTIATE_TEST_SUITE_P(
    Pyfr, ConvertedCase,
    testing::Values(PyfrCase{"couette-flow", ".msh", {"flow.time.end=2e-3", "flow.ldg.beta=0.5"}, 1e-10},
                    PyfrCase{"euler-vortex", ".msh", {"flow.time.end=0.05"}, 1e-12},
                    PyfrCase{"viscous-shock-tube", ".msh.xz", {"flow.order=1", "flow.time.end=5e-5"}, 1e-9},
                    PyfrCase{"double-mach-reflection",
                             ".msh.xz",
                             {"flow.order=1", "flow.initial.project=false", "flow.time.end=5e-6"},
                             1e-6},
                    PyfrCase{"taylor-green",
                             ".msh.xz",
                             {"flow.order=1", "backend.precision=double", "flow.time={dt: 1e-3, end: 1e-3}"},
                             1e-11},
                    PyfrCase{"triangular-aerofoil",
                             ".msh.xz",
                             {"flow.order=1", "backend.precision=double", "flow.time.end=6e-5"},
                             1e-10}));

TEST_F(Convert, RefusesTheIncompressibleCylinderByItsSystem) {
  const std::string stem = "data/flow/inc-cylinder/inc-cylinder";
  SKIP_WITHOUT_OUTSIDE_FILE(stem + ".ini");
  const Outcome outcome = run_yoke({"convert", outside_file(stem + ".ini"), outside_file(stem + ".msh")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(R"(inc-cylinder.ini:12: [solver] system: Yoke has no "ac-navier-stokes")"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("missing")));
}

TEST_F(Convert, DuctGivesPyfrsOwnResults) {
  const Outcome converted =
      run_yoke({"convert", source_file("tests/regression/duct.ini"), source_file("tests/data/duct.msh")});
  ASSERT_EQ(run(converted.out).status, 0) << converted.err;
  const std::vector<Value> expected = yaml(read_file(source_file("tests/regression/duct.yaml")))["expect"].items();
  ASSERT_EQ(expected.size(), 4);
  for (const Value& result : expected) {
    EXPECT_NEAR(summary()["results"].at(result.key()).get<double>(), result["value"].number(), result["atol"].number());
  }
}

TEST_F(Convert, CaseWithEveryMonitorRuns) {
  const Outcome converted = convert(stream);
  ASSERT_EQ(converted.status, 0) << converted.err;
  for (const char* monitor : {"integrals", "probes", "forces", "averages", "residuals", "steps", "fields"}) {
    EXPECT_TRUE(yaml(converted.out)["flow"].has(monitor)) << monitor;
  }
  const Outcome outcome = run(converted.out);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  // The stream stays uniform, on a unit square.
  EXPECT_NEAR(summary()["results"]["energy"].get<double>(), 0.5 * 0.5 / 2, 1e-10);
  EXPECT_NEAR(summary()["results"]["point-2.p"].get<double>(), 2, 1e-10);
}

TEST_F(Convert, RefusesASectionUntilItIsDropped) {
  const std::string text = "[soln-plugin-ascent]\nsigma = %(absent)s\n" + stream;
  const Outcome refused = convert(text);
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err,
              AllOf(HasSubstr("case.ini:1: [soln-plugin-ascent]"), HasSubstr("--drop soln-plugin-ascent")));
  EXPECT_THAT(convert(text, {"--drop=soln-plugin-ascent"}).out, HasSubstr("# [soln-plugin-ascent] is dropped"));
  EXPECT_THAT(convert(text, {"--drop", "soln-plugin-assent"}).err, HasSubstr(R"(Did you mean "soln-plugin-ascent")"));
}

TEST_F(Convert, PutsInflowTurbulenceOnItsRotatedPlane) {
  const std::string stem = "data/flow/triangular-aerofoil/triangular-aerofoil";
  SKIP_WITHOUT_OUTSIDE_FILE(stem + ".ini");
  const std::string text = replaced(read_file(outside_file(stem + ".ini")), "rot-angle = 0.0", "rot-angle = 30");
  const Outcome outcome = run_yoke({"convert", deck(text, "case.ini"), outside_file(stem + ".msh.xz")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Value block = yaml(outcome.out)["flow"]["inflow-turbulence"];
  EXPECT_EQ(block["plane"].items()[2].text(), "0.15");
  EXPECT_EQ(block["velocity"].items()[1].text(), "0.5");
  EXPECT_NEAR(std::stod(block["length-scale"].text()), 0.93 * 0.075, 1e-4);
  // 2% of the speed 1, in a window 1.5 wide that has turned with the stream.
  EXPECT_THAT(block["stresses"]["vv"].text(),
              HasSubstr("0.0004 * (1 + erf((0.75 - abs(-0.5 + -0.5*x + 0.866025403784*y))"));
}

TEST_F(Convert, WritesTheAbsolutePathOfAMeshWithAnyName) {
  const fs::path mesh = folder / "a: [b], #c.msh";
  fs::copy_file(folder / "channel.msh", mesh);
  const Outcome outcome = run_yoke({"convert", deck(stream, "case.ini"), fs::relative(mesh)});
  EXPECT_EQ(yaml(outcome.out)["flow"]["mesh"]["file"].text(), fs::canonical(mesh));
}

TEST_F(Convert, ChecksBoundariesAgainstTheMesh) {
  write_file(folder / "channel.msh", replaced(read_file(folder / "channel.msh"), "\"lid\"", "\"Lid\""));
  EXPECT_TRUE(yaml(convert(stream).out)["flow"]["boundaries"].has("Lid"));
  EXPECT_THAT(convert(replaced(stream, "bcs-lid", "bcs-top")).err,
              AllOf(HasSubstr(R"(the boundary "Lid" has no section [soln-bcs-lid])"),
                    HasSubstr("[soln-bcs-top]: no boundary"), Not(HasSubstr("\"ends\""))));
}

TEST_F(Convert, ExplainsItsCommandLine) {
  EXPECT_THAT(run_yoke({"convert", "--help"}).out, HasSubstr("--drop SECTION"));
  for (const Strings& more : {Strings{"third"}, Strings{"--drop"}, Strings{"--force"}}) {
    const Outcome outcome = convert(stream, more);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("yoke convert CASE.ini MESH"));
  }
  EXPECT_THAT(run_yoke({"convert", folder / "channel.msh", deck(stream, "case.ini")}).err,
              HasSubstr(".ini file first"));
}

}  // namespace
}  // namespace yoke::test
