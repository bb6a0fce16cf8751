// What a restart makes of a deck that was edited since its checkpoint.
#include <random>

#include "restart_fixture.hpp"

namespace yoke::test {
namespace {

class Edits : public Restart {
 protected:
  Edits() {
    deck_file = fault_file("channel.yaml");
    common = {"checkpoint={}"};
  }

  std::map<std::string, double> results_of(const std::string& output) const {
    return read_summary(folder / output).results;
  }

  void expect_results_of_whole() const {
    const auto expected = results_of("whole");
    const auto found = results_of("out");
    EXPECT_EQ(found.size(), expected.size());
    for (const auto& [name, value] : expected) EXPECT_NEAR(found.at(name), value, 1e-11 * std::max(1.0, value)) << name;
  }

  /// By the trapezoidal rule.
  double mean_of_history(std::size_t column, double from) const {
    auto rows = read_table(folder / "out/forces-y-lower.csv");
    rows.erase(rows.begin(),
               std::find_if(rows.begin(), rows.end(), [&](const auto& row) { return row[0] > from - 1e-9; }));
    double integral = 0;
    for (std::size_t k = 1; k < rows.size(); ++k)
      integral += (rows[k][0] - rows[k - 1][0]) * (rows[k][column] + rows[k - 1][column]) / 2;
    return integral / (rows.back()[0] - rows[0][0]);
  }

  std::string notes() const { return summary()["restarts"].dump(); }
};

TEST_F(Edits, AFinishedRunGivesTheResultsOfItsNewMonitors) {
  const Strings edits = {"flow.integrals.of.energy=1000*rho", "flow.probes.at={b: [0.6, 0.1]}"};
  run_to("whole", edits);
  run_to("out");
  const Outcome outcome = restart(edits);
  EXPECT_NEAR(results_of("out").at("energy"), 1000, 1e-9);
  expect_results_of_whole();
  for (const std::string& text : {outcome.out, notes()})
    EXPECT_THAT(text, AllOf(HasSubstr("flow.integrals has changed, so it begins anew at t = 1"),
                            HasSubstr("flow.probes.at.a")));
  EXPECT_EQ(restart(edits).status, 0);
  EXPECT_THAT(notes(), HasSubstr("begins anew"));
  expect_results_of_whole();
}

TEST_F(Edits, AMovedCentreGivesTheMeanMomentAboutIt) {
  const Strings edits = {"flow.forces.y-lower.about=[0.5, 0]", "flow.time.end=2"};
  run_to("whole", edits);
  run_to("out");
  EXPECT_EQ(restart(edits).err, "");
  EXPECT_NEAR(results_of("out").at("y-lower.mean-mz"), -0.0003, 5e-5);
  expect_results_of_whole();
  EXPECT_NEAR(mean_of_history(3, 0.2), results_of("whole").at("y-lower.mean-mz"), 1e-12);
}

TEST_F(Edits, AMovedCentreCarriesAllThreeMoments) {
  common.insert(common.end(), {"flow.mesh.box={cells: [2, 2, 1], periodic: [x, z]}", "flow.probes=null", "flow.order=1",
                               "flow.initial.w=0.1*y", "flow.time={dt: 0.01, end: 0.4}"});
  const Strings edit = {"flow.forces.y-lower.about=[0.5, -0.3, 0.9]"};
  run_to("whole", edit);
  run_to("out", {"flow.forces.y-lower.about=[0.1, 0.2, 0.3]"});
  EXPECT_EQ(restart(edit).err, "");
  expect_results_of_whole();
}

TEST_F(Edits, AMeanTakesARowThatRoundOffLeftJustBeforeItsStart) {
  run_to("out", {"flow.forces.y-lower={every: 0.3, mean-from: 0.9}", "flow.time.end=1.5"});
  ASSERT_LT(read_table(folder / "out/forces-y-lower.csv")[3][0], 0.9);
  EXPECT_NEAR(results_of("out").at("y-lower.mean-fx"), 0.005814, 5e-7);
}

TEST_F(Edits, AnEndAtACheckpointBetweenRecordsGivesTheResultsOfThatTime) {
  run_to("whole", {"flow.time.end=0.35"});
  run_to("out", {"checkpoint={every: 0.35, keep: 9}"});
  keep_checkpoints(1);
  EXPECT_EQ(restart({"flow.time.end=0.35"}).err, "");
  expect_results_of_whole();
}

TEST_F(Edits, OtherPhysicsWithNoStepToTakeIsRefused) {
  run_to("out");
  const auto before = contents_of(folder / "out");
  for (const auto& [edit, key] :
       {std::pair{"flow.gas.viscosity=0.02", "flow.gas"}, {"flow.define.U=0.3", "flow.initial"}}) {
    const Outcome outcome = restart({edit});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(key), Not(HasSubstr("--overwrite"))));
  }
  EXPECT_TRUE(contents_of(folder / "out") == before);
  EXPECT_THAT(restart({"flow.gas.viscosity=0.02", "flow.time.end=1.1"}).out, HasSubstr("flow.gas.viscosity"));
  EXPECT_EQ(summary()["restarts"][0]["changed"][0], "flow.gas.viscosity");
}

TEST_F(Edits, AveragesNoticeADefinitionThatTheyUse) {
  common.insert(common.end(), {"flow.averages.of.a=A", "flow.define={U: 0.2, B: 1, A: 2*B}", "flow.time.end=0.1"});
  run_to("out");
  EXPECT_THAT(restart({"flow.define.B=3", "flow.time.end=0.2"}).out, HasSubstr("flow.averages has changed"));
  EXPECT_THAT(read_dataset(folder / "out/averages-000001.vtkhdf", "VTKHDF/PointData/a"),
              testing::Each(testing::DoubleNear(6, 1e-12)));
}

TEST_F(Edits, OtherFieldsTakeThePlaceOfTheLastFile) {
  common.insert(common.end(), {"flow.fields={}", "flow.time.end=0.1"});
  run_to("out");
  EXPECT_EQ(restart({"flow.fields.of.seven=7"}).err, "");
  EXPECT_EQ(count_of(read_file(folder / "out/fields.vtkhdf.series"), "fields-"), 2);
  EXPECT_THAT(read_dataset(folder / "out/fields-000001.vtkhdf", "VTKHDF/PointData/seven"), testing::Each(7));
}

/// The reference has had its last deck all along. Only a mean can depend on what came before a restart.
TEST_F(Edits, RandomOnesGiveTheResultsOfTheLastDeckOrSayWhatBeganAnew) {
  const std::vector<Strings> choices = {
      {"flow.integrals=null", "flow.integrals={of: {energy: K*rho}}",
       "flow.integrals={every: 0.02, of: {b: p, energy: u}}"},
      {"flow.define.K=1", "flow.define.K=2*U"},
      {"flow.probes=null", "flow.probes={at: {a: [0.3, K/2]}}",
       "flow.probes={every: 0.04, at: {b: [0.1, 0.2], a: [0.3, 0.4]}}"},
      {"flow.residuals=null", "flow.residuals={every-steps: 3}"},
      {"flow.forces=null", "flow.forces={y-lower: {every: 0.02}}",
       "flow.forces={y-lower: {every: 0.02, mean-from: 0.02}}",
       "flow.forces={y-lower: {every: 0.02, mean-from: 0.06, about: [K, 1]}}",
       "flow.forces={y-lower: {every: 0.02, mean-from: 0.02, about: [0.5, 0]}, y-upper: {}}"}};
  const char* asked = std::getenv("YOKE_EDITS");
  std::mt19937 generator(2);
  int exact_means = 0;
  int means_begun_anew = 0;
  common.insert(common.end(), {"flow.mesh.box.cells=[2, 2]", "flow.time.dt=0.005"});
  for (int trial = 0; trial < (asked != nullptr ? std::atoi(asked) : 16) && !HasFailure(); ++trial) {
    fs::remove_all(folder / "out");
    Strings edits(choices.size());
    int end = 2;
    for (int leg = 0; leg < 3; ++leg) {
      for (std::size_t k = 0; k < choices.size(); ++k) {
        if (leg == 0 || generator() % 2 == 0) edits[k] = choices[k][generator() % choices[k].size()];
      }
      end += static_cast<int>(generator() % 3);
      edits.resize(choices.size());
      edits.push_back(fmt::format("flow.time.end={}*0.02", end));
      ASSERT_EQ(restart(edits).err, "") << testing::PrintToString(edits);
    }
    SCOPED_TRACE(testing::PrintToString(edits) + notes());
    run_to("whole", edits);
    EXPECT_EQ(summary()["deck"], nlohmann::json::parse(read_summary(folder / "whole").deck));
    const bool forces_began_anew = testing::Value(notes(), testing::ContainsRegex("y-lower[^\"]* anew"));
    auto found = results_of("out");
    for (const auto& [name, value] : results_of("whole")) {
      const bool is_mean = name.find(".mean-") != std::string::npos;
      const bool is_same = found.count(name) > 0 && std::abs(found[name] - value) < 1e-9;
      EXPECT_TRUE(is_same || (is_mean && forces_began_anew)) << name;
      (is_same ? exact_means : means_begun_anew) += is_mean ? 1 : 0;
      found.erase(name);
    }
    EXPECT_THAT(found, testing::IsEmpty());
  }
  EXPECT_GT(exact_means, 0);
  EXPECT_GT(means_begun_anew, 0);
}

}  // namespace
}  // namespace yoke::test
