// A flow that goes wrong, or wastes its time, says so.
#include <sys/resource.h>

#include <yoke/memory.hpp>

#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

class FlowReports : public Cli {
 protected:
  Outcome run_fault(const std::string& name, const Strings& overrides = {}, int ranks = 0) const {
    return run(read_file(fault_file(name + ".yaml")), settings(overrides, {"--overwrite"}), ranks);
  }

  std::string warnings() const { return summary()["warnings"].dump(); }
};

// The density and the pressure are 1 - 1.7 t, and so first negative in the step to 0.6.
TEST_F(FlowReports, AStateThatIsNotPhysicalIsExitThreeWithItsTimeAndPlace) {
  for (const Strings& overrides : {Strings{},
                                   {"flow.source.mass=0"},
                                   {"flow.mesh.box.elements=triangles"},
                                   {"flow.shock-capturing=entropy-filter"}}) {
    const Outcome outcome = run_fault("negative-pressure", overrides, overrides.empty() ? 3 : 0);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("stopped being"), HasSubstr("t = 0.6, in element"), HasSubstr("flow.source")));
    EXPECT_EQ(summary()["status"], "failed");
  }
}

TEST_F(FlowReports, AStreamAlongAFarFieldNeedsFewControlledSteps) {
  for (const std::string across : {"0", "0.02", "-0.013"}) {
    ASSERT_EQ(run_fault("far-field-steps", {"flow.boundaries.y-upper.v=" + across}).status, 0);
    EXPECT_LT(summary()["timing"]["steps"], 60) << across;
    EXPECT_EQ(warnings(), "[]");
  }
}

// With a fixed step the switch is always sharp.
TEST_F(FlowReports, StepControlChangesNothingAtAClearInflowOrOutflow) {
  const auto density = [&](const std::string& speed, const std::string& time) {
    const std::string far = "{type: far-field, rho: 1.2, v: " + speed + ", p: 1}";
    run_fault("far-field-steps",
              {"flow.boundaries={y-lower: " + far + ", y-upper: " + far + "}", "flow.initial={rho: 1, p: 1}",
               "flow.initial.v=" + speed, "flow.probes.at.a=[0.3, 0.1]", "flow.time=" + time});
    return summary()["results"]["a.rho"].get<double>();
  };
  for (const char* speed : {"0.2", "0.008"}) {
    EXPECT_NEAR(density(speed, "{scheme: rk45, dt: 1e-5, end: 1e-4, control: {atol: 1, rtol: 0, max-dt: 1e-5}}"),
                density(speed, "{scheme: rk45, dt: 1e-5, end: 1e-4}"), 1e-13);
  }
}

TEST_F(FlowReports, AFilterThatDampsASmoothFlowIsAWarningAndOneAtAShockIsNot) {
  const Outcome smooth = run_fault("smooth-vortex", {"flow.time.end=0.1"});
  EXPECT_THAT(smooth.out, HasSubstr("warning: the entropy filter damps"));
  EXPECT_GT(summary()["timing"]["filtered-share"], 0.2);
  const Outcome shock = run(read_file(source_file("inputs/sod.yaml")), {"--overwrite", "--set", "flow.time.end=0.05"});
  EXPECT_THAT(shock.out, AllOf(HasSubstr("The entropy filter damped"), Not(HasSubstr("warning"))));
  EXPECT_GT(summary()["timing"]["filtered-share"], 0);
}

TEST_F(FlowReports, ABlowUpAdvisesTheCureThatFits) {
  const auto advice = [&](const Strings& overrides) { return run_fault("far-field-steps", overrides).err; };
  EXPECT_THAT(advice({"flow.time={dt: 0.5, end: 99}"}),
              AllOf(HasSubstr("Reduce flow.time.dt"), Not(HasSubstr("filter"))));
  EXPECT_THAT(advice({"flow.time={end: 9}", "flow.initial.p=1 + 999*(x < 0.4)"}), HasSubstr("entropy-filter"));
  EXPECT_THAT(run_fault("smooth-vortex", {"flow.shock-capturing=none", "flow.equations=euler",
                                          "flow.mesh.box.cells=[2, 2, 2]", "flow.riemann=roe", "flow.time.end=99"})
                  .err,
              AllOf(HasSubstr("anti-alias"), Not(HasSubstr("filter"))));
}

TEST_F(FlowReports, AStepFarBelowTheEstimateIsAWarningWithItsCause) {
  for (const auto& [setting, cause] :
       {std::pair{"flow.time={dt: 1e-5, end: 1e-4}", "Raise flow.time.dt"},
        {"flow.probes.every=1e-5", "`every`"},
        {"flow.time={scheme: rk34, end: 1e-3, control: {atol: 1, rtol: 0, max-dt: 1e-5}}", "control"}}) {
    EXPECT_THAT(run_fault("channel", {"flow.time.end=1e-3", setting}).out, HasSubstr("shorter than the CFL estimate"));
    EXPECT_THAT(warnings(), HasSubstr(cause));
  }
}

TEST_F(FlowReports, AMonitorThatCanNeverFireIsAWarningAtTheStart) {
  EXPECT_THAT(run_yoke({"check", fault_file("channel.yaml")}).out, Not(HasSubstr("warning")));
  for (const auto& [setting, warning] : {std::pair{"flow.averages={from: 2, of: {u: u}}", "flow.averages.from is 2"},
                                         {"flow.forces.y-lower.mean-from=1", "flow.forces.y-lower.mean-from is 1"},
                                         {"flow.forces.y-lower.mean-from=0.95", "flow.forces.y-lower has only one row"},
                                         {"flow.integrals.of={}", "flow.integrals has nothing"},
                                         {"flow.probes.at={}", "flow.probes has no points"},
                                         {"flow.picture.of={}", "flow.picture has nothing"}}) {
    EXPECT_THAT(run_yoke({"check", fault_file("channel.yaml"), "--set", setting}).out,
                HasSubstr(std::string("warning: ") + warning));
  }
  const std::string log = run_fault("channel", {"flow.averages={from: 2, of: {u: u}}"}).out;
  EXPECT_LT(log.find("warning: flow.averages"), log.find("100%"));
  EXPECT_THAT(warnings(), HasSubstr("no averages"));
  run_fault("channel", {"flow.forces.y-lower={every-steps: 999, mean-from: 0.2}"});
  EXPECT_THAT(warnings(), HasSubstr("there is no mean"));
}

TEST_F(FlowReports, TheMemoryEstimateOfAHostBuildIsNearItsPeak) {
  if (is_gpu_build() || is_sanitized()) GTEST_SKIP() << "the peak is that of a plain host build";
  const auto estimate_and_peak = [&](int cells) {
    fs::remove_all(folder / "out");
    const Strings overrides = {fmt::format("flow.mesh.box.cells=[{0}, {0}, {0}]", cells),
                               "flow.mesh.box.elements=tetrahedra", "flow.shock-capturing=none",
                               "flow.time={dt: 1e-4, end: 1e-4}"};
    EXPECT_EQ(run_fault("smooth-vortex", overrides).status, 0);
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    return std::pair(summary()["memory"]["estimated-bytes"].get<double>(),
                     1024.0 * static_cast<double>(usage.ru_maxrss));
  };
  // A small run has the libraries' own memory, which depends on the system.
  const auto small = estimate_and_peak(3);
  const auto large = estimate_and_peak(20);
  EXPECT_NEAR(large.first / large.second, 1, 0.3);
  EXPECT_NEAR((large.first - small.first) / (large.second - small.second), 1, 0.3);
}

TEST_F(FlowReports, MergeKeysAndConstantExpressionsGiveThePlainDecksResults) {
  run_fault("channel", {"flow.boundaries.y-upper.u=1", "flow.time.end=0.125", "flow.gas.viscosity=0.0078125"});
  const auto plain = summary()["results"];
  EXPECT_EQ(run_fault("merge-key", {"flow.time.end=2^-3", "flow.define.Re=128", "flow.gas.viscosity=1/Re"}).err, "");
  EXPECT_EQ(summary()["results"], plain);
}

}  // namespace
}  // namespace yoke::test
