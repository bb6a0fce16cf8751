#include "cli_fixture.hpp"
#include "run/summary.hpp"

namespace yoke::test {
namespace {

using Embedding = Cli;

TEST_F(Embedding, AProgramWithItsOwnMpiAndKokkosRunsManyDecks) {
  const auto study = [&] { return run_command({"env", "-C", folder / "", built_file("examples/embedding/study")}); };
  const Outcome outcome = study();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(count_of(outcome.out, "Done in"), 3);
  const auto error = [&](const char* name) { return read_summary(folder / name).results.at("squared-error"); };
  // An order more gains a factor of about 2 (order + 1) / (k h) in the error, which here is over 5.
  EXPECT_LT(25 * error("order-3"), error("order-2"));
  EXPECT_LT(25 * error("order-4"), error("order-3"));

  const Outcome refused = study();
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("order-2"));
}

}  // namespace
}  // namespace yoke::test
