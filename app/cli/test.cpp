#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <sstream>
#include <yoke/file.hpp>
#include <yoke/format.hpp>

#include "commands.hpp"
#include "deck/deck.hpp"
#include "io/process.hpp"
#include "run/expectations.hpp"
#include "run/summary.hpp"

namespace yoke::cli {
namespace {

namespace fs = std::filesystem;

struct Verdict {
  ExitStatus status;
  std::string details;
};

std::vector<fs::path> find_decks(const std::vector<std::string>& paths) {
  std::vector<fs::path> decks;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!fs::exists(path, ignored)) throw InputError({path}, "there is no such deck or folder", "Check the path.");
    if (!fs::is_directory(path)) {
      decks.emplace_back(path);
      continue;
    }
    std::set<fs::path> sorted;
    for (const fs::path& file : fs::recursive_directory_iterator(path)) {
      if (file.extension() == ".yaml" || file.extension() == ".yml") sorted.insert(file);
    }
    decks.insert(decks.end(), sorted.begin(), sorted.end());
  }
  return decks;
}

bool is_selected(const Deck& deck, const std::string& tag) {
  const auto tags = deck.root["tags"].items();
  return tag.empty() || std::any_of(tags.begin(), tags.end(), [&](const Value& own) { return own.text() == tag; });
}

/// Each deck runs in a process of its own, so it binds its own device and cannot take the others down.
Verdict run_and_compare(const fs::path& path, const Deck& deck) {
  const TemporaryFolder scratch;
  const std::vector<std::string> command = {fs::read_symlink("/proc/self/exe"), "run", path, "--output",
                                            scratch / "out"};
  const int status = run_process(command, scratch / "log", scratch / "errors");
  if (status != 0) {
    return {status == static_cast<int>(ExitStatus::BadInput) ? ExitStatus::BadInput : ExitStatus::RunFailed,
            fmt::format("the run ended with exit status {}\n{}", status, read_file(scratch / "errors"))};
  }
  const auto misses = missed_expectations(deck.root["expect"], read_summary(scratch / "out").results);
  if (!misses.empty()) return {ExitStatus::ExpectationFailed, fmt::format("{}", fmt::join(misses, "\n"))};
  return {ExitStatus::Done, deck.root["expect"].items().empty() ? "it ran to its end, but expects nothing" : ""};
}

std::optional<Verdict> judge(const fs::path& path, const Arguments& arguments) {
  try {
    const Deck deck = load_deck(path, {});
    if (!is_selected(deck, arguments.tag)) return std::nullopt;
    return run_and_compare(path, deck);
  } catch (const Error& error) {
    return Verdict{error.status(), error.what()};
  }
}

}  // namespace

ExitStatus test(const Arguments& arguments) {
  int passed = 0;
  int failed = 0;
  ExitStatus worst = ExitStatus::Done;
  for (const fs::path& path : find_decks(arguments.paths)) {
    const auto start = std::chrono::steady_clock::now();
    const auto verdict = judge(path, arguments);
    if (!verdict) continue;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const bool passes = verdict->status == ExitStatus::Done;
    ++(passes ? passed : failed);
    worst = std::max(worst, verdict->status);
    fmt::print("{}  {}  ({})\n", passes ? "pass" : "FAIL", path.string(), format_duration(elapsed.count()));
    std::istringstream lines(verdict->details);
    for (std::string line; std::getline(lines, line);) fmt::print("      {}\n", line);
    std::fflush(stdout);
  }
  if (passed + failed == 0) {
    throw InputError({"yoke test"}, "there is no deck to run", "Name .yaml files or folders of them, and check --tag.");
  }
  fmt::print("{} passed, {} failed\n", passed, failed);
  return worst;
}

}  // namespace yoke::cli
