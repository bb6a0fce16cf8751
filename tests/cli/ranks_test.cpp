#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

using testing::Not;
using Ranks = Cli;

TEST_F(Ranks, DevicesAndTheLogSayWhatEachGot) {
  for (const Outcome& outcome : {run_yoke({"devices"}, 3), run(toy, {}, 3)}) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(count_of(outcome.out, "rank  host"), 1);
    EXPECT_THAT(outcome.out, AllOf(testing::ContainsRegex("\n   2  .*(CPU|GPU).* standard "),
                                   HasSubstr("mpi-type is standard: "), Not(HasSubstr("\033"))));
    EXPECT_LE(count_of(outcome.out, "warning"), 1);
  }
  EXPECT_EQ(summary()["results"]["ranks"], 3);
}

TEST_F(Ranks, ErrorOnSomeEndsAllWithOneMessage) {
  for (const char* failing :
       {"toy.fails-on=[2]", "toy.fails-on=[0]", "toy.fails-on=[1, 3]", "toy.fails-on=[0, 1, 2, 3]"}) {
    const Outcome outcome = run(toy, {"--overwrite", "--set", failing}, 4);
    EXPECT_EQ(outcome.status, 3) << failing;
    EXPECT_EQ(count_of(outcome.err, "the toy broke"), 1) << failing << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(std::string("thrown on rank ") + failing[std::strlen("toy.fails-on=[")]));
    EXPECT_EQ(summary()["status"], "failed");
  }
}

TEST_F(Ranks, BadInputIsPrintedOnce) {
  const std::vector<std::pair<Strings, std::string>> cases = {{{"--set", "flow.ordr=1"}, "unknown key"},
                                                              {{"--set", "flow.boundaries={}"}, "no condition"},
                                                              {{"--fast"}, "not expected"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run(channel, arguments, 3);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(count_of(outcome.err, message), 1) << outcome.err;
  }
}

TEST_F(Ranks, RunThatCannotFitIsRefusedAndALaterFailureIsExplained) {
  const Outcome refused = run(toy, {"--set", "toy.claims=1e15"}, 2);
  EXPECT_EQ(refused.status, 3);
  EXPECT_EQ(count_of(refused.err, "not enough memory"), 1);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("000000000000000 bytes)"), HasSubstr("is free"), HasSubstr("would do")));
  EXPECT_FALSE(fs::exists(folder / "out"));

  const Outcome later = run(toy, {"--overwrite", "--set", "toy.allocates=1e15"});
  EXPECT_EQ(later.status, 3);
  EXPECT_THAT(later.err, AllOf(HasSubstr("not enough memory"), HasSubstr("is free"), HasSubstr("toy::memory")));
  EXPECT_EQ(summary()["status"], "failed");
}

TEST_F(Ranks, CudaAwareFromALibraryThatIsNotIsAnError) {
  const Outcome outcome = run(toy, {"--set", "backend.mpi-type=cuda-aware"}, 2);
  if (outcome.status == 0) GTEST_SKIP() << "this MPI library is CUDA-aware";
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(count_of(outcome.err, "is not CUDA-aware"), 1);
}

}  // namespace
}  // namespace yoke::test
