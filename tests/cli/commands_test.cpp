#include <yoke/memory.hpp>

#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

TEST_F(Cli, HelpVersionAndBadUsage) {
  EXPECT_THAT(run_yoke({"--help"}).out, AllOf(HasSubstr("schema"), HasSubstr("Exit status")));
  EXPECT_THAT(run_yoke({"--version"}).out, testing::ContainsRegex("^yoke [0-9.]+ .Kokkos"));
  EXPECT_THAT(run_yoke({"chek"}).err, HasSubstr("Did you mean \"check\"?"));
  for (const Strings& usage : std::vector<Strings>{
           {}, {"run"}, {"run", "a", "--fast"}, {"test", "nowhere"}, {"check", "nowhere.yaml"}, {"check", "/"}}) {
    EXPECT_EQ(run_yoke(usage).status, 2) << testing::PrintToString(usage);
  }
}

TEST_F(Cli, RunLeavesTheSummaryOfTheContract) {
  const std::string precision = flow_has_single_precision() ? "single" : "double";
  const Outcome outcome = run(channel, {"--set", "flow.order=3", "--set", "backend.precision=" + precision});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("at order 3"), HasSubstr("Results are in " + (folder / "out").string())));
  const auto json = summary();
  EXPECT_EQ(json["status"], "done");
  EXPECT_EQ(json["solver"], "flow");
  EXPECT_EQ(json["ranks"], 1);
  EXPECT_EQ(json["backend"]["precision"]["value"], precision);
  EXPECT_EQ(json["deck"]["flow"]["order"].dump(), "3");
  EXPECT_EQ(json["deck"]["flow"]["gas"]["gamma"], 1.4);
  EXPECT_NE(json["backend"]["device-id"]["why"].get<std::string>(), "");
  for (const char* name : {"setup-seconds", "solve-seconds", "point-rhs-per-second"})
    EXPECT_GT(json["timing"][name].get<double>(), 0);
  EXPECT_NEAR(json["results"]["flux"].get<double>(), 1.0 / 6, 1e-3);
}

TEST_F(Cli, OutputGoesToTheDecksStemInTheWorkingFolder) {
  const std::string yoke = built_file("bin/yoke");
  fs::create_directory(folder / "here");
  EXPECT_EQ(run_command({"env", "-C", folder / "here", yoke, "run", deck(channel, "my case.v2.yaml")}).status, 0);
  EXPECT_TRUE(exists(folder / "here/my case.v2.out/integrals.csv"));
}

TEST_F(Cli, AnEarlierRunSurvivesUnlessAGoodDeckOverwritesIt) {
  ASSERT_EQ(run(channel).status, 0);
  const std::string first = read_file(folder / "out/summary.json");
  EXPECT_EQ(run(channel).status, 2);
  EXPECT_EQ(run(channel, {"--overwrite", "--set", "flow.initial.p=x + y - 0.1"}).status, 2);
  EXPECT_EQ(read_file(folder / "out/summary.json"), first);
  EXPECT_EQ(run(channel, {"--overwrite", "--set", "flow.integrals=null"}).status, 0);
  EXPECT_FALSE(exists(folder / "out/integrals.csv"));
}

TEST_F(Cli, BadDeckGivesFileLineAndRemedy) {
  const auto with = [](const char* from, const char* to) { return replaced(channel, from, to); };
  expect_refused(with("order:", "ordr:"), "deck.yaml:6:3: flow.ordr: unknown key\n  Did you mean \"order\"?");
  expect_refused(with("solver:", "sovler:"), "deck.yaml:1:1: sovler: unknown key\n  Did you mean \"solver\"?");
  expect_refused(with("    p: 1\n", "    p: 1\n    p: 2\n"),
                 "deck.yaml:11:5: flow.initial.p: this key is repeated from line 10");
  expect_refused(with("order: 2", "order: high"), "deck.yaml:6:3: flow.order: expected a whole number from 1 to 6");
  expect_refused(with("solver: flow", "solver: flo"),
                 "deck.yaml:1:1: solver: unknown solver \"flo\"\n  Did you mean \"flow\"?");
  expect_refused(with("(1 - y)", "(H - y)"), "deck.yaml:9:5: flow.initial.u: unknown variable \"H\"");
  expect_refused(with("    lid: {type: slip-wall}\n", ""),
                 "deck.yaml:11:3: flow.boundaries: the mesh has a boundary \"lid\" with no condition");
  expect_refused(with("channel.msh", "chanel.msh"), "deck.yaml:3:10: flow.mesh.file: there is no file");
  expect_refused(with("rho: 1", "rho: sqrt(x - 0.5)"),
                 "deck.yaml:7:3: flow.initial: the state is not physical in element");
  expect_refused(with("rho: 1", "rho: 1\n    w: 1"), "flow.initial.w: the mesh is two-dimensional");
  expect_refused(with("navier-stokes", "euler"),
                 "deck.yaml:12:5: flow.boundaries.floor: the Euler equations have no no-slip wall");
  expect_refused(with("adiabatic-wall", "isothermal-wall, temperature: 1"), "Add cp to flow.gas");
  expect_refused(with("  time:", "  probes: {at: {a: [2, 0.5]}}\n  time:"),
                 "deck.yaml:14:17: flow.probes.at.a: (2, 0.5) is outside the mesh");
  expect_refused(with("file: channel.msh", "box: {cells: [99999, 99999]}"), "the limit is 268435456");
  expect_refused("", "deck.yaml:1:1: the deck is empty");
}

TEST_F(Cli, TruncatedMeshGivesFileLineAndRemedy) {
  const std::string mesh = read_file(folder / "channel.msh");
  const std::string head = mesh.substr(0, mesh.find("\n$EndNodes") - 2);
  write_file(folder / "channel.msh", head);
  expect_refused(channel, fmt::format("channel.msh:{}: the file ends inside $Nodes", count_of(head, "\n") + 1));
}

TEST_F(Cli, WindowsFilesRunAsCleanOnesDo) {
  ASSERT_EQ(run(channel).status, 0);
  const auto clean = summary()["results"];
  write_file(folder / "channel.msh", as_windows_text(read_file(folder / "channel.msh")));
  ASSERT_EQ(run(as_windows_text(channel), {"--overwrite"}).status, 0);
  EXPECT_EQ(summary()["results"], clean);
  EXPECT_THAT(run(as_windows_text(replaced(channel, "order:", "ordr:"))).err, HasSubstr("deck.yaml:6:3:"));
}

TEST_F(Cli, SolutionThatStopsBeingFiniteGivesTimeElementAndPosition) {
  for (const int ranks : {0, 3}) {
    const Outcome outcome = run(
        channel,
        {"--overwrite", "--set", "flow.mesh={box: {cells: [4, 4], periodic: [x, y]}}", "--set", "flow.boundaries={}",
         "--set", "flow.source.mass=if((t > 0.0062)*(x > 0.5)*(x < 0.75)*(y > 0.75), sqrt(-x), 0)"},
        ranks);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(count_of(outcome.err, "stopped being finite in the step to t = 0.007, in element 15 at (0.625, 0.875)"),
              1)
        << outcome.err;
    EXPECT_EQ(summary()["status"], "failed");
    EXPECT_THAT(summary()["error"].get<std::string>(), HasSubstr("element 15"));
  }
}

TEST_F(Cli, CheckEstimatesMemoryWithNoDevice) {
  const Outcome outcome = run_yoke({"check", source_file("inputs/taylor-green.yaml")}, 0, {"CUDA_VISIBLE_DEVICES="});
  EXPECT_EQ(outcome.status, 0);
  // For each of 32^3 elements: four registers, three slots, a metric, the corners, a size, sums of two integrals, and
  // 14 links and indices.
  // With no GPU, also the mesh's own 8 corners, 6 neighbours with their ranks, and 4 numbers.
  const int of_mesh = is_gpu_build() ? 0 : 8 * 24 + 6 * (32 + 4) + 4 * 8;
  const int bytes = 32768 * (of_mesh + 8 * (4 * 5 * 64 + 3 * 5 * 16 + 10 + 24 + 1 + 2 * 8) + 4 * 14);
  EXPECT_THAT(outcome.out, HasSubstr(fmt::format("({} bytes)", bytes)));
}

}  // namespace
}  // namespace yoke::test
