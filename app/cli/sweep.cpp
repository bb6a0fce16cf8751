#include "run/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <yoke/file.hpp>

#include "checkpoint/store.hpp"
#include "comm/failure.hpp"
#include "running.hpp"

namespace yoke::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* table_name = "sweep.csv";

std::vector<Deck> load_decks(const Arguments& arguments, Sweep& sweep) {
  std::vector<Deck> decks;
  for (const Sweep::Point& point : sweep.points()) {
    std::vector<std::string> overrides = arguments.overrides;
    overrides.insert(overrides.end(), point.assignments.begin(), point.assignments.end());
    decks.push_back(load_deck(arguments.deck, overrides));
    if (decks.back().device_id != decks[0].device_id)
      throw InputError({"--sweep"}, "the ranks keep their devices for the whole study",
                       "Give backend.device-id with --set.");
  }
  return decks;
}

/// A restart goes on from a checkpoint where there is one, since the deck's end may have moved.
bool is_finished(const fs::path& folder) {
  bool done = false;
  attempt([&] { done = list_checkpoints(folder).empty() && read_summary(folder).status == "done"; });
  return done;
}

void check_folders(const Arguments& arguments, Sweep& sweep) {
  const fs::path folder = output_path(arguments);
  std::error_code ignored;
  if (earlier_run(arguments) == EarlierRun::Refuse && fs::exists(folder / table_name, ignored)) {
    throw InputError({folder.string()}, "this folder holds a study",
                     "Go on with --restart, choose another with --output, or replace the study with --overwrite.");
  }
  for (const Sweep::Point& point : sweep.points()) {
    if (!arguments.restart) OutputFolder(folder / point.name, earlier_run(arguments)).check();
  }
}

ExitStatus run_point(const Deck& deck, Sweep::Point& point, const Arguments& arguments, Runtime& runtime) {
  const fs::path folder = output_path(arguments) / point.name;
  const bool is_root = runtime.ranks().is_root();
  if (arguments.restart && runtime.ranks().max(is_root && is_finished(folder) ? 1 : 0) > 0) {
    return agree_on(runtime, attempt([&] {
                      if (is_root) point.summary = read_summary(folder);
                    }));
  }
  std::ostream nowhere(nullptr);
  Console console(nowhere, 0);
  Run job(deck, OutputFolder(folder, earlier_run(arguments)), runtime, console);
  const ExitStatus status = run_to_end(job, runtime, console);
  point.summary = job.summary();
  return status;
}

}  // namespace

ExitStatus run_sweep(const Arguments& arguments) {
  std::optional<Sweep> sweep;
  std::vector<Deck> decks;
  const auto input_error = attempt([&] { decks = load_decks(arguments, sweep.emplace(arguments.sweeps)); });
  Runtime runtime(decks.empty() ? load_backend({}) : decks[0].root["backend"]);
  const bool is_root = runtime.ranks().is_root();
  ExitStatus worst = agree_on(runtime, attempt([&] {
                                if (input_error) std::rethrow_exception(input_error);
                                if (is_root) check_folders(arguments, *sweep);
                              }));
  if (worst != ExitStatus::Done) return worst;

  const fs::path folder = output_path(arguments);
  std::size_t count = 0;
  while (count < decks.size() && worst != ExitStatus::Stopped) {
    Sweep::Point& point = sweep->points()[count];
    if (is_root) std::cerr << fmt::format("Run {} of {}: {}\n", count + 1, decks.size(), point.name);
    worst = std::max(worst, run_point(decks[count++], point, arguments, runtime));
    worst = std::max(worst, agree_on(runtime, attempt([&] {
                                       if (is_root && fs::exists(folder))
                                         write_file(folder / table_name, sweep->csv(count));
                                     })));
  }
  if (is_root) fmt::print("{}", sweep->table(count));
  return worst;
}

}  // namespace yoke::cli
