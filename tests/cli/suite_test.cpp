#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

using testing::EndsWith;
using Suite = Cli;

TEST_F(Suite, ShowsExpectedFoundAndToleranceForEachMiss) {
  deck(channel, "good.yaml");
  deck(toy + "expect:\n  ranks: {value: 4, rtol: 0.25, atol: 0.5}\n  rank: {value: 1}", "wrong.yml");
  const Outcome outcome = run_yoke({"test", folder / "", folder / "good.yaml"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("wrong.yml:4: ranks: expected 4, found 1: off by 3, with a tolerance of 1.5"),
                    HasSubstr("wrong.yml:5: rank: the run has no such result"), EndsWith("\n1 passed, 1 failed\n")));
  EXPECT_EQ(run_yoke({"test", folder / "good.yaml", "--set", "flow.time={dt: 1, end: 99}"}).status, 3);
}

TEST_F(Suite, SelectsByTagWithoutThePluginsOfTheRest) {
  deck(toy, "plain.yaml");
  deck(toy + "tags: [gpu]", "gpu.yaml");
  deck("solver: absent\ntags: [gpu, long]", "long.yaml");
  const auto ending = [&](Strings selection) {
    selection.insert(selection.begin(), "test");
    selection.push_back(folder / "");
    return run_yoke(selection).out;
  };
  EXPECT_THAT(ending({"--tag", "gpu"}), EndsWith("\n1 passed, 1 failed\n"));
  EXPECT_THAT(ending({"--tag", "long", "--tag", "other"}), EndsWith("\n0 passed, 1 failed\n"));
  EXPECT_THAT(ending({"--skip-tag", "other,long"}), EndsWith("\n2 passed, 0 failed\n"));
  EXPECT_THAT(ending({"--tag", "gpu", "--skip-tag", "long"}), EndsWith("\n1 passed, 0 failed\n"));
  EXPECT_EQ(run_yoke({"test", folder / "", "--tag", "gpus"}).status, 2);
}

TEST_F(Suite, PassesOverHiddenAndBuildFolders) {
  for (const char* name : {"decks/more", ".github", "out/CMakeFiles"}) fs::create_directories(folder / name);
  deck(toy, "decks/more/a.yaml");
  deck("on: push", ".github/ci.yml");
  deck("", "out/CMakeCache.txt");
  deck("events: []", "out/CMakeFiles/CMakeConfigureLog.yaml");
  EXPECT_THAT(run_yoke({"test", folder / "."}).out, EndsWith("\n1 passed, 0 failed\n"));
}

TEST_F(Suite, RunsOnTheRanksAskedFor) {
  const std::string three = deck(toy + "expect: {ranks: {value: 3}}");
  EXPECT_EQ(run_yoke({"test", three, "--ranks", "3"}).status, 0);
  EXPECT_EQ(run_yoke({"test", three, "--ranks", "0"}).status, 2);
  EXPECT_EQ(count_of(run_yoke({"test", three}, 2).err, "starts its own ranks"), 1);
  deck("shift 2; exec \"$@\"", "launcher");
  EXPECT_THAT(run_yoke({"test", three, "--ranks", "3", "--launcher", "sh " + (folder / "launcher").string()}).out,
              HasSubstr("the run had 1 of 3 ranks"));
}

TEST_F(Suite, JunitKeepsNamesAsTextAndTellsMissesFromErrors) {
  deck(toy, "<a&\"b\">\x01\xff.yaml");
  deck(toy + "expect: {ranks: {value: 2}}", "miss.yaml");
  deck(toy + "toy: {fails-on: [0]}", "throws.yaml");
  EXPECT_EQ(run_yoke({"test", folder / "", "--junit", folder / "reports/suite.xml"}).status, 3);
  EXPECT_THAT(read_file(folder / "reports/suite.xml"),
              AllOf(HasSubstr(R"(<testsuite name="yoke" tests="3" failures="1" errors="1")"),
                    HasSubstr("name=\"&lt;a&amp;&quot;b&quot;&gt;?\xEF\xBF\xBD.yaml\""),
                    testing::ContainsRegex("<failure message=\"[^\"]*expected 2, found 1"),
                    testing::ContainsRegex("<error [^<]*the toy broke")));
  EXPECT_EQ(run_yoke({"test", "--junit", folder / "miss.yaml", folder / "throws.yaml"}).status, 2);
  EXPECT_THAT(read_file(folder / "miss.yaml"), HasSubstr("solver: toy"));
}

}  // namespace
}  // namespace yoke::test
