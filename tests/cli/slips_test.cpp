#include "cli_fixture.hpp"

namespace yoke::test {
namespace {

class AuthorsSlips : public Cli {
 protected:
  Outcome make(const std::string& slip, int ranks = 0) const {
    return run(fmt::format("solver: slips\nplugins: [{}]\ncheckpoint: {{}}\nslips: {{slip: {}}}\n",
                           built_file("tests/plugins"), slip),
               {"--overwrite"}, ranks);
  }
};

TEST_F(AuthorsSlips, TheHostFinishesASeriesWithTheValuesThatItWasGiven) {
  ASSERT_EQ(make("none", 2).status, 0);
  EXPECT_THAT(read_dataset(folder / "out/line-000000.vtkhdf", "VTKHDF/PointData/u"), testing::ElementsAre(7, 7, 7, 7));
  EXPECT_THAT(read_file(folder / "out/line.vtkhdf.series"), HasSubstr("line-000000.vtkhdf"));
}

TEST_F(AuthorsSlips, AreRefusedByName) {
  for (const auto& [slip, words] :
       {std::pair("precision", "takes 2 values in single precision from this rank, and was given 2 in double"),
        {"count", "was given 3"},
        {"cell", "names the point 2, and this rank has 2"},
        {"row", "table.csv has 2 columns, and was given a row of 1"},
        {"tuning", "tuned launch was called"},
        {"keys", "two rows of slips/rows have the key 5"}}) {
    const Outcome outcome = make(slip, slip == std::string("keys") ? 3 : 0);
    EXPECT_EQ(outcome.status, 3) << slip;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

TEST_F(AuthorsSlips, APluginThatSawOtherHeadersIsRefused) {
  std::string library = read_file(built_file("tests/plugins/slips.so"));
  const std::string field = "sdk-version-of-headers=";
  library.replace(library.find(field) + field.size(), 3, "old");
  write_file(folder / "slips.so", library);
  expect_refused("solver: slips\nplugins: [.]\nslips: {slip: none}\n",
                 "it was built with " + replaced(field, "=", " old"));
}

}  // namespace
}  // namespace yoke::test
