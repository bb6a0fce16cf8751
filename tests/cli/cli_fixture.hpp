#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace yoke::test {

namespace fs = std::filesystem;

inline const std::string channel = R"(solver: flow
flow:
  mesh: {file: channel.msh}
  equations: navier-stokes
  gas: {viscosity: 0.01}
  order: 2
  initial:
    rho: 1
    u: y*(1 - y)
    p: 1
  boundaries:
    floor: {type: adiabatic-wall}
    lid: {type: slip-wall}
  time: {dt: 0.001, end: 0.01}
  integrals:
    of: {mass: rho, flux: rho*u}
expect:
  mass: {value: 1, rtol: 1e-12}
)";

inline const std::string toy = "solver: toy\nplugins: [" + built_file("tests/plugins") + "]\n";

/// A small input that once went wrong.
inline std::string fault_file(const std::string& name) { return source_file("tests/data/faults/" + name); }

/// Every file and folder below one, with its permissions and bytes.
inline std::map<fs::path, std::pair<fs::perms, std::string>> contents_of(const fs::path& folder) {
  std::map<fs::path, std::pair<fs::perms, std::string>> contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    contents[entry.path()] = {entry.status().permissions(), entry.is_directory() ? "" : read_file(entry.path())};
  return contents;
}

/// `--set` before each.
inline Strings settings(const Strings& assignments, Strings words = {}) {
  for (const std::string& assignment : assignments) words.insert(words.end(), {"--set", assignment});
  return words;
}

class Cli : public testing::Test {
 protected:
  Cli() { fs::copy_file(source_file("inputs/channel.msh"), folder / "channel.msh"); }

  std::string deck(const std::string& text, const std::string& name = "deck.yaml") const {
    write_file(folder / name, text);
    return folder / name;
  }

  Outcome run(const std::string& text, Strings more = {}, int ranks = 0) const {
    more.insert(more.begin(), {"run", deck(text), "--output", folder / "out"});
    return run_yoke(more, ranks);
  }

  nlohmann::json summary() const { return nlohmann::json::parse(read_file(folder / "out/summary.json")); }

  void expect_refused(const std::string& text, const std::string& message) const {
    for (const Outcome& outcome : {run_yoke({"check", deck(text)}), run(text)}) {
      EXPECT_EQ(outcome.status, 2) << message;
      EXPECT_THAT(outcome.err, AllOf(HasSubstr(message), HasSubstr("\n  ")));
    }
    EXPECT_FALSE(exists(folder / "out"));
  }

  const TemporaryFolder folder;
};

}  // namespace yoke::test
