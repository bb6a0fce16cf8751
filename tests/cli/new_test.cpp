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
