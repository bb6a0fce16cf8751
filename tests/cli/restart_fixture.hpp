#pragma once

#include "checkpoint/store.hpp"
#include "cli_fixture.hpp"
#include "run/summary.hpp"
#include "tune/cache.hpp"

namespace yoke::test {

/// A flow with every monitor.
inline const std::string watched_flow = R"(solver: flow
flow:
  mesh: {box: {cells: [4, 4], periodic: [x], elements: mixed}}
  equations: navier-stokes
  gas: {viscosity: 0.002}
  order: 2
  initial: {rho: 1 + 0.1*sin(2*pi*x), u: y, v: 0.3*y*(1 - y)*cos(2*pi*x), p: 1}
  boundaries: {y-lower: {type: adiabatic-wall}, y-upper: {type: adiabatic-wall, u: 1}}
  time: {dt: 0.0007, end: 0.1}
  integrals: {every: 0.013, of: {mass: rho, shear: grad_u_y^2}}
  probes: {every-steps: 3, at: {a: [0.3, 0.4]}}
  lines: {cut: {every: 0.04, from: [0.1, 0], to: [0.6, 1], points: 4}}
  forces: {y-upper: {every-steps: 2, mean-from: 0.02}}
  residuals: {every-steps: 7}
  steps: {}
  fields: {every: 0.03, boundaries: [y-lower], precision: double}
  averages: {from: 0.01, every: 0.06, sample-steps: 4, of: {uv: u*v}}
  picture: {every: 0.07, size: 32, of: {u: u}}
checkpoint: {}
)";

/// Runs go to the folder "out", and the unbroken one that they must equal to "whole".
class Restart : public Cli {
 protected:
  /// With a cache of its own, since another test could change a winner, and with it the last bits.
  Restart() { ::setenv("YOKE_CACHE_DIR", (folder / "cache").c_str(), 1); }
  ~Restart() override { ::setenv("YOKE_CACHE_DIR", usual_cache_.c_str(), 1); }

  Strings words(const std::string& output, const Strings& overrides, const char* flag = nullptr) const {
    Strings all = {"run", deck_file, "--output", folder / output};
    if (flag != nullptr) all.emplace_back(flag);
    return settings(overrides, settings(common, all));
  }

  void run_to(const std::string& output, const Strings& overrides = {}, int ranks = 0) const {
    const Outcome outcome = run_yoke(words(output, overrides, "--overwrite"), ranks);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  Outcome restart(const Strings& overrides = {}, int ranks = 0, const Strings& environment = {}) const {
    return run_yoke(words("out", overrides, "--restart"), ranks, environment);
  }

  std::vector<fs::path> checkpoints() const { return list_checkpoints(folder / "out"); }

  /// As if the run had been killed long after that checkpoint, with later rows and files written.
  void keep_checkpoints(std::size_t count) const {
    const std::vector<fs::path> all = checkpoints();
    ASSERT_GT(all.size(), count);
    for (std::size_t k = count; k < all.size(); ++k) fs::remove(all[k]);
  }

  static void expect_close(const std::vector<double>& found, const std::vector<double>& expected, double tolerance,
                           const std::string& what) {
    ASSERT_EQ(found.size(), expected.size()) << what;
    for (std::size_t k = 0; k < found.size(); ++k)
      ASSERT_NEAR(found[k], expected[k], tolerance * std::max(1.0, std::abs(expected[k]))) << what;
  }

  /// With no tolerance, that is every bit of the results, the files and the last solution.
  void expect_unbroken_flow(double tolerance = 0) const {
    const Summary whole = read_summary(folder / "whole");
    const Summary own = read_summary(folder / "out");
    ASSERT_EQ(own.status, "done") << own.error;
    EXPECT_THAT(own.files, testing::UnorderedElementsAreArray(whole.files));
    for (const auto& [name, value] : whole.results) expect_close({own.results.at(name)}, {value}, tolerance, name);
    for (const std::string& name : whole.files) expect_same_file(name, tolerance);

    const CheckpointReader expected(list_checkpoints(folder / "whole").back());
    const CheckpointReader found(checkpoints().back());
    for (const std::string table : {"flow/solution/quads", "flow/solution/lobatto-quads", "flow/solution/triangles",
                                    "flow/averages/running/quads"}) {
      if (!expected.has(table)) continue;
      const std::vector<std::int64_t> keys = expected.keys(table);
      const auto width = static_cast<std::int64_t>(expected.numbers(table).size() / keys.size());
      expect_close(found.rows(table, keys, width), expected.rows(table, keys, width), tolerance, table);
    }
  }

  std::string deck_file = deck(watched_flow);
  Strings common;

 private:
  const fs::path usual_cache_ = Cache::default_folder();

  void expect_same_file(const fs::path& name, double tolerance) const {
    const fs::path own = folder / "out" / name;
    const fs::path whole = folder / "whole" / name;
    if (name.extension() == ".vtkhdf") {
      // Other ranks order the cells otherwise.
      const char* array = name.string()[0] == 'a' ? "VTKHDF/PointData/uv" : "VTKHDF/PointData/velocity";
      std::vector<double> found = read_dataset(own, array);
      std::vector<double> expected = read_dataset(whole, array);
      for (auto* values : {&found, &expected}) {
        if (tolerance > 0) std::sort(values->begin(), values->end());
      }
      expect_close(found, expected, tolerance, name);
    } else if (tolerance == 0) {
      EXPECT_TRUE(read_file(own) == read_file(whole)) << name;
    } else if (name.extension() == ".csv") {
      const auto found = read_table(own);
      const auto expected = read_table(whole);
      ASSERT_EQ(found.size(), expected.size()) << name;
      for (std::size_t row = 0; row < found.size(); ++row) expect_close(found[row], expected[row], tolerance, name);
    }
  }
};

}  // namespace yoke::test
