#include "cli_fixture.hpp"

// package/check builds and runs what it writes.
namespace yoke::test {
namespace {

using NewProject = Cli;

TEST_F(NewProject, HasItsNameThroughoutAndASolverOfUnder100Lines) {
  ASSERT_EQ(run_yoke({"new", folder / "my-rod/"}).status, 0);
  EXPECT_THAT(read_file(folder / "my-rod/my-rod.yaml"), HasSubstr("solver: my-rod\n"));
  EXPECT_LT(count_of(read_file(folder / "my-rod/my-rod.cpp") + read_file(folder / "my-rod/stencil.hpp"), "\n"), 100);
  for (const fs::path& file : fs::directory_iterator(folder / "my-rod"))
    EXPECT_EQ(count_of(read_file(file), "heat"), 0) << file;
}

TEST_F(NewProject, AConservationLawTakesAtMost80Lines) {
  ASSERT_EQ(run_yoke({"new", folder / "dye", "--template", "conservation-law"}).status, 0);
  EXPECT_THAT(read_file(folder / "dye/dye.yaml"), HasSubstr("solver: dye\n"));
  EXPECT_LE(count_of(read_file(folder / "dye/dye.cpp") + read_file(folder / "dye/system.hpp"), "\n"), 80);
  for (const fs::path& file : fs::directory_iterator(folder / "dye"))
    EXPECT_EQ(count_of(read_file(file), "advection"), 0) << file;
}

TEST_F(NewProject, AnUnknownTemplateListsTheKnownOnes) {
  const Outcome outcome = run_yoke({"new", folder / "dye", "--template", "waves"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("conservation-law"));
  EXPECT_FALSE(exists(folder / "dye"));
}

TEST_F(NewProject, RefusesANameThatCouldNotWork) {
  for (const char* name : {"flow", "backend", "test", "2d", "my solver", "a\"b"}) {
    EXPECT_EQ(run_yoke({"new", folder / name}).status, 2) << name;
    EXPECT_FALSE(exists(folder / name));
  }
}

TEST_F(NewProject, LeavesAFolderWithFilesAsItIs) {
  fs::create_directory(folder / "rod");
  deck("mine", "rod/rod.cpp");
  EXPECT_EQ(run_yoke({"new", folder / "rod"}).status, 2);
  EXPECT_EQ(read_file(folder / "rod/rod.cpp"), "mine");
}

}  // namespace
}  // namespace yoke::test
