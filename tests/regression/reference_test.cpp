#include "backend/device.hpp"
#include "flow_decks.hpp"
#include "load/deck.hpp"
#include "run/expectations.hpp"

namespace yoke::test {
namespace {

Results run_outside_deck(const TemporaryFolder& folder, const std::string& name, const std::string& mesh,
                         Strings overrides) {
  overrides.push_back("flow.mesh.file=" + outside_file("data/flow/" + name + "/" + mesh).string());
  return run_deck(folder, read_file(outside_file("decks/" + name + ".yaml")), overrides);
}

/// For a deck that is too long to run once more as a test of its own.
void expect_what_the_deck_does(const std::filesystem::path& deck, const Results& results) {
  const Deck loaded = load_deck(deck, {});
  ASSERT_TRUE(loaded.root.has("expect"));
  EXPECT_THAT(missed_expectations(loaded.root["expect"], results), testing::IsEmpty());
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

TEST(Reference, CouetteSamplesOnAMixedMeshMatchPyfr) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/flow/couette-flow/reference-samples.csv");
  const auto reference = read_table(outside_file("data/flow/couette-flow/reference-samples.csv"));
  // The samples at t = 4 are 100,000 steps away.
  const std::size_t count = is_gpu_build() ? 12 : 6;
  Strings overrides = {"flow.ldg.beta=0.5", fmt::format("flow.time.end={}", reference[count - 1][0]),
                       "flow.probes={every: 0.1, at: {}}"};
  for (int probe = 0; probe < 6; ++probe)
    overrides.push_back(fmt::format("flow.probes.at.p{}=[{}, {}]", probe, reference[probe][1], reference[probe][2]));
  const TemporaryFolder folder;
  run_outside_deck(folder, "couette-flow", "couette-flow.msh", overrides);
  const auto rows = read_table(folder / "out/probes.csv");
  for (std::size_t k = 0; k < count; ++k) {
    const std::vector<double>& row = k < 6 ? rows[6 + k] : rows[rows.size() - 12 + k];
    for (const int column : {3, 6}) EXPECT_NEAR(row[column], reference[k][column], 1e-9 * reference[k][column]) << k;
    for (const int column : {4, 5}) EXPECT_NEAR(row[column], reference[k][column], 1e-7 * reference[k][4]) << k;
  }
}

TEST(Reference, CylinderHasItsStrouhalNumberAndDrag) {
  if (!is_gpu_build()) GTEST_SKIP() << "over 100,000 steps need a GPU";
  const TemporaryFolder folder;
  const Results results = run_deck(folder, read_file(source_file("inputs/cylinder.yaml")),
                                   {"flow.mesh.file=" + source_file("inputs/cylinder.msh.xz")});
  const auto rows = read_table(folder / "out/probes.csv");
  std::vector<double> crossings;
  for (std::size_t k = rows.size() / 2; k < rows.size(); ++k) {
    const double before = rows[k - 1][5];
    if (before < 0 && rows[k][5] >= 0) crossings.push_back(rows[k - 1][0] + 0.1 * before / (before - rows[k][5]));
  }
  ASSERT_GT(crossings.size(), 5);
  const double strouhal = static_cast<double>(crossings.size() - 1) / (crossings.back() - crossings.front());
  const double drag = 2 * results.at("wall.mean-fx");
  fmt::print("Strouhal number {:.4f}, mean drag coefficient {:.4f}\n", strouhal, drag);
  EXPECT_NEAR(drag, 1.35, 0.05);
  EXPECT_NEAR(strouhal, 0.164, 0.004);
  expect_what_the_deck_does(source_file("inputs/cylinder.yaml"), results);
}

TEST(Reference, TaylorGreenEnergyFollowsPyfrThroughTransition) {
  SKIP_WITHOUT_OUTSIDE_FILE("data/flow/taylor-green/reference-history.csv");
  if (!is_gpu_build()) GTEST_SKIP() << "27,500 steps on 2.1 million points need a GPU";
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
  EXPECT_LT(worst, 1e-6);
  const std::vector<double>& at_its_end = history[16];
  ASSERT_EQ(at_its_end[0], 4);
  expect_what_the_deck_does(outside_file("decks/taylor-green.yaml"),
                            {{"kinetic-energy", at_its_end[1]}, {"enstrophy", at_its_end[2]}});
}

}  // namespace
}  // namespace yoke::test
