#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

using Plugins = Cli;

TEST_F(Plugins, AreFoundByTheDeckOrTheSearchPathAndNowhereElse) {
  EXPECT_EQ(run(toy).status, 0);
  const Strings path = {"YOKE_PLUGIN_PATH=/nowhere:" YOKE_BINARY_DIR "/tests/plugins"};
  EXPECT_EQ(run_yoke({"check", deck("solver: toy")}, 0, path).status, 0);
  EXPECT_EQ(run_yoke({"check", deck("solver: toy")}).status, 2);
  EXPECT_THAT(run_yoke({"plugins"}, 0, path).out,
              AllOf(HasSubstr("solver toy: Counts the ranks."), HasSubstr("solver flow:"), HasSubstr("refused:")));
  EXPECT_THAT(run_yoke({"plugins", "toys"}, 0, path).out, HasSubstr("Bytes to take. [a whole number; 0]"));
}

TEST_F(Plugins, MismatchIsNamedBeforeAnyCodeRuns) {
  expect_refused(replaced(toy, "toy", "stale"), "it was built with sdk-version 0, and this Yoke with 1");
}

TEST_F(Plugins, BrokenFilesStopOnlyTheDecksThatNeedThem) {
  write_file(folder / "text.so", "not a library");
  fs::copy_file(YOKE_BINARY_DIR "/tests/plugins/toy.so", folder / "cut.so");
  fs::resize_file(folder / "cut.so", 5000);
  expect_refused("solver: text\nplugins: [.]", "not a 64-bit shared library");
  expect_refused("solver: cut\nplugins: [.]", "it is truncated");
  EXPECT_EQ(run(channel + "plugins: [.]").status, 0);
}

TEST_F(Plugins, TwoSolversWithOneNameAreRefused) {
  fs::copy_file(YOKE_BINARY_DIR "/tests/plugins/toy.so", folder / "twin.so");
  expect_refused(replaced(toy, "[", "[., "), "have a solver \"toy\"");
}

}  // namespace
}  // namespace yoke::test
