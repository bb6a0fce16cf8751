#include <yoke/version.hpp>

#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

using testing::Not;

class Plugins : public Cli {
 protected:
  /// A copy of the toy's library in the test's folder, with one part of its fingerprint changed.
  void copy_toy(const std::string& file, const std::string& from, const std::string& to) const {
    ASSERT_EQ(from.size(), to.size());
    write_file(folder / file, replaced(read_file(built_file("tests/plugins/toy.so")), from, to));
  }

  /// One problem and one remedy, printed once however many ranks meet it. Decks of other solvers still run.
  void expect_one_message(const std::string& text, const std::string& problem) const {
    expect_refused(text, problem);
    EXPECT_EQ(count_of(run(text).err, "\n"), 2);
    EXPECT_EQ(count_of(run(text, {}, 2).err, problem), 1);
    EXPECT_EQ(run(channel + "plugins: [., " + built_file("tests/plugins") + "]").status, 0);
  }
};

TEST_F(Plugins, AreFoundByTheDeckOrTheSearchPath) {
  EXPECT_EQ(run(toy).status, 0);
  const Strings path = {"YOKE_PLUGIN_PATH=/nowhere:" + built_file("tests/plugins")};
  EXPECT_EQ(run_yoke({"check", deck("solver: toy")}, 0, path).status, 0);
  EXPECT_THAT(run_yoke({"plugins"}, 0, path).out,
              AllOf(HasSubstr("solver toy: Counts the ranks."), HasSubstr("solver flow:"), HasSubstr("refused:")));
  EXPECT_THAT(run_yoke({"plugins", "toys"}, 0, path).out, HasSubstr("Bytes to take. [a whole number; 0]"));
}

TEST_F(Plugins, AreNotTakenFromBesideTheDeckOrTheWorkingFolder) {
  fs::copy_file(built_file("tests/plugins/toy.so"), folder / "toy.so");
  // The loader would stop at these if it looked here.
  for (const char* library : {"libyoke.so", "libyoke_flow.so", "libm.so.6"}) write_file(folder / library, "text");
  const std::string yoke = built_file("bin/yoke");
  const Outcome outcome =
      run_command({"env", "-C", folder / ".", "YOKE_PLUGIN_PATH=:", yoke, "check", deck("solver: toy")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("unknown solver \"toy\""), Not(HasSubstr("cannot be used"))));
}

TEST_F(Plugins, AnotherSdkIsNamedBeforeAnyCodeRuns) {
  expect_one_message(replaced(toy, "toy", "stale"),
                     fmt::format("it was built with sdk-version 0, and this Yoke with {}", YOKE_SDK_VERSION));
}

TEST_F(Plugins, AnotherKokkosIsNamed) {
  const std::string library = read_file(built_file("tests/plugins/toy.so"));
  const std::string field = library.substr(library.find("kokkos-version="), std::strlen("kokkos-version=30401"));
  copy_toy("toys.so", field, "kokkos-version=20900");
  expect_one_message("solver: toys\nplugins: [.]", "it was built with kokkos-version 20900, and this Yoke with ");
}

TEST_F(Plugins, AStaticKokkosIsNamedBeforeAnyCodeRuns) {
  expect_one_message(replaced(toy, "toy", "hoarder"), "it holds a static Kokkos");
}

TEST_F(Plugins, AMissingSymbolIsNamedAsItsAuthorWroteIt) {
  expect_one_message(replaced(toy, "toy", "lacking"), "the symbol forgotten_options(yoke::Registry&) is missing");
}

TEST_F(Plugins, AFileThatIsNoLibraryIsNamed) {
  write_file(folder / "text.so", "not a library");
  fs::copy_file(built_file("tests/plugins/toy.so"), folder / "cut.so");
  fs::resize_file(folder / "cut.so", 5000);
  expect_refused("solver: cut\nplugins: [.]", "it is truncated");
  expect_one_message("solver: text\nplugins: [.]", "not a 64-bit shared library");
}

TEST_F(Plugins, TwoWithOneNameAreBothRefused) {
  fs::copy_file(built_file("tests/plugins/toy.so"), folder / "twin.so");
  expect_one_message(replaced(toy, "toy\nplugins: [", "toys\nplugins: [., "), "toy.so is also named \"toys\"");
}

TEST_F(Plugins, TwoSolversWithOneNameAreRefused) {
  copy_toy("twin.so", "name=toys", "name=twin");
  expect_one_message(replaced(toy, "[", "[., "), "have a solver \"toy\"");
}

TEST_F(Plugins, AnUnknownSolverPointsToThoseRefused) {
  copy_toy("toys.so", "sdk-version=", "sdk-edition=");
  expect_refused("solver: toy\nplugins: [.]", "toys.so cannot be used: it was built with sdk-version");
}

TEST_F(Plugins, AnExtensionThatClashesIsLeftOutWholeAndNamed) {
  const std::string text = channel + "plugins: [" + built_file("tests/plugins/extensions") + "]";
  const std::string note = "clash.so cannot be used: flow already has a key \"time\"";
  expect_refused(replaced(text, "  order:", "  idle: {}\n  order:"), note);
  const Outcome outcome = run(text);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr(note));
}

}  // namespace
}  // namespace yoke::test
