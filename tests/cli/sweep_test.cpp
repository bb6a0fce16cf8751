#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

using testing::ContainsRegex;
using Sweeps = Cli;

// The mass of a unit square is its density.
TEST_F(Sweeps, EachCombinationIsARowOfOneTable) {
  for (const int ranks : {0, 2}) {
    const Outcome outcome =
        run(channel,
            {"--overwrite", "--sweep", "flow.initial.rho=2,1/4", "--sweep", "backend.precision=single, double"}, ranks);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(count_of(outcome.out, "\n"), 5);
    EXPECT_THAT(
        outcome.out,
        AllOf(ContainsRegex(
                  "^flow.initial.rho +backend.precision +status +flux +mass +point-rhs-per-second +solve-seconds\n"),
              ContainsRegex(
                  "\n +2 +double +done +0.33[0-9]* +2 .*\n +1/4 +single .*\n +1/4 +double +done +[0-9.]+ +0.25 ")));
    EXPECT_THAT(read_file(folder / "out/sweep.csv"), HasSubstr("\n1/4,double,done,0.04"));
    EXPECT_THAT(read_file(folder / "out/flow.initial.rho=1%2F4,backend.precision=single/summary.json"),
                HasSubstr("\"single\""));
  }
}

TEST_F(Sweeps, GoOnPastARunThatFails) {
  for (const int ranks : {0, 3}) {
    const Outcome outcome = run(channel, {"--overwrite", "--sweep", "flow.time={dt: 1, end: 99},{end: 0.01}"}, ranks);
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(count_of(outcome.err, "stopped being finite"), 1);
    EXPECT_THAT(outcome.out, ContainsRegex("end: 99. +failed +- +- .*end: 0.01. +done +[0-9.]+ +1 "));
    EXPECT_THAT(read_file(folder / "out/sweep.csv"), HasSubstr("\n\"{dt: 1, end: 99}\",failed,,,"));
  }
}

TEST_F(Sweeps, ABadValueIsRefusedBeforeAnyRun) {
  const std::vector<std::pair<Strings, std::string>> cases = {
      {{"flow.order=1,9"}, "from 1 to 6"},
      {{"flow.order"}, "there is no ="},
      {{"flow.order="}, "there are no values"},
      {{"flow.order=2,2"}, "2 is given twice"},
      {{"flow.order=1", "--sweep", "flow.order=2"}, "swept twice"},
      {{"backend.device-id=0,1"}, "keep their devices"},
      {{"a=0,1,2,3,4,5,6,7,8,9,10", "--sweep", "b=0,1,2,3,4,5,6,7,8,9", "--sweep", "c=0,1,2,3,4,5,6,7,8,9"},
       "1100 runs"}};
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), "--sweep");
    const Outcome outcome = run(channel, arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_FALSE(exists(folder / "out"));
  }
}

TEST_F(Sweeps, ARestartKeepsTheFinishedRunsAndAddsTheRest) {
  ASSERT_EQ(run(channel, {"--sweep", "flow.order=1"}).status, 0);
  const std::string first = read_file(folder / "out/flow.order=1/summary.json");
  EXPECT_THAT(run(channel, {"--sweep", "flow.order=2"}).err, HasSubstr("this folder holds a study"));
  const Outcome outcome = run(channel, {"--restart", "--sweep", "flow.order=1,2"});
  EXPECT_EQ(count_of(outcome.out, "done"), 2);
  EXPECT_EQ(read_file(folder / "out/flow.order=1/summary.json"), first);
}

}  // namespace
}  // namespace yoke::test
