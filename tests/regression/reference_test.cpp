#include "backend/device.hpp"
#include "flow_decks.hpp"

namespace yoke::test {
namespace {

Results run_outside_deck(const TemporaryFolder& folder, const std::string& name, const std::string& mesh,
                         Strings overrides) {
  overrides.push_back("flow.mesh.file=" + outside_file("data/flow/" + name + "/" + mesh).string());
  return run_deck(folder, read_file(outside_file("decks/" + name + ".yaml")), overrides);
}

TEST(Reference, VortexSamplesMatchPyfr) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/flow/euler-vortex/reference-samples.csv");
  std::vector<std::vector<double>> reference;
  Strings overrides = {"flow.time.end=1", "flow.probes={at: {}}"};
  for (const auto& row : read_table(outside_file("data/flow/euler-vortex/reference-samples.csv"))) {
    if (row[0] != 1) continue;
    overrides.push_back(fmt::format("flow.probes.at.p{}=[{}, {}]", reference.size(), row[1], row[2]));
    reference.push_back(row);
  }
  const TemporaryFolder folder;
  run_outside_deck(folder, "euler-vortex", "euler-vortex.msh", overrides);
  const auto rows = read_table(folder / "out/probes.csv");
  ASSERT_EQ(rows.size(), 16);
  for (int probe = 0; probe < 8; ++probe)
    EXPECT_THAT(rows[8 + probe], testing::Pointwise(testing::DoubleNear(1e-10), reference[probe]));
}

TEST(Reference, TaylorGreenEnergyFollowsPyfrThroughTransition) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/flow/taylor-green/reference-history.csv");
  if (!device::is_gpu_build()) GTEST_SKIP() << "27,500 steps on 2.1 million points need a GPU";
  const TemporaryFolder folder;
  run_outside_deck(folder, "taylor-green", "taylor-green.msh.xz", {"flow.time.end=11"});
  const auto reference = read_table(outside_file("data/flow/taylor-green/reference-history.csv"));
  const auto history = read_table(folder / "out/integrals.csv");
  ASSERT_EQ(history.size(), 45);
  double worst = 0;
  for (std::size_t row = 0; row < history.size(); ++row) {
    ASSERT_EQ(history[row][0], reference[row][0]);
    worst = std::max(worst, std::abs(history[row][1] / reference[row][1] - 1));
  }
  fmt::print("largest relative difference in energy {:.2e}\n", worst);
  EXPECT_LT(worst, 0.005);
}

}  // namespace
}  // namespace yoke::test
