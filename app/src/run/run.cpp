#include "run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <yoke/format.hpp>
#include <yoke/version.hpp>

#include "backend/device.hpp"
#include "backend/memory_budget.hpp"

namespace yoke {
namespace {

double seconds_since(Run::Clock::time_point start) {
  return std::chrono::duration<double>(Run::Clock::now() - start).count();
}

}  // namespace

Run::Run(Deck deck, OutputFolder folder, Runtime& runtime, Console& console, Clock::time_point started)
    : deck_(std::move(deck)), folder_(std::move(folder)), runtime_(runtime), console_(console), phase_start_(started) {
  summary_.solver = deck_.solver.options->name;
  summary_.ranks = runtime.ranks().size();
}

void Run::execute() {
  const Communicator& ranks = runtime_.ranks();
  ranks.together([&] {
    if (is_root()) folder_.check();
  });
  const auto solver = deck_.solver.create(deck_.solver_options(), {ranks, deck_.precision()});
  runtime_.start_device(deck_.root["backend"]);
  describe_backend();
  log(fmt::format("{}: {}", summary_.solver, solver->description()));

  const MemoryBudget budget(runtime_, solver->device_bytes());
  budget.check();
  budget.guard([&] { solver->set_up(runtime_.backend()); });
  device::wait();
  ranks.together([&] {
    if (is_root()) open_folder();
  });
  describe_tuning();
  timing("setup-seconds", seconds_since(phase_start_));

  phase_start_ = Clock::now();
  budget.guard([&] { solver->solve(*this); });
  device::wait();
  ranks.barrier();  // The run is done only if it is done on every rank.
  timing("solve-seconds", seconds_since(phase_start_));
  summary_.memory = budget.report();
  if (is_root()) finish();
}

void Run::describe_backend() {
  const std::vector<Placement>& placements = runtime_.placements();
  const Value precision = deck_.root["backend"]["precision"];
  summary_.devices = placements;
  summary_.backend["device-id"] = {placements[0].device, placements[0].reason};
  summary_.backend["mpi-type"] = {runtime_.transport().name, runtime_.transport().reason};
  summary_.backend["precision"] = {precision.text(), precision.text() == "double" ? "the default" : "set in the deck"};
  log(fmt::format("Yoke {} ({})", YOKE_VERSION, device::build_description()));
  log(runtime_.describe());
}

void Run::describe_tuning() {
  const TimingTuner& tuner = runtime_.tuner();
  for (const char* key : {"gimmik-max-nnz", "block-1d", "block-2d"}) {
    const Value given = deck_.root["backend"][key];
    const std::string value =
        given.is_list() ? fmt::format("[{}, {}]", given.items()[0].text(), given.items()[1].text()) : given.text();
    summary_.backend[key] = {value, value == "auto" ? "measured for each kernel that it bears on" : "set in the deck"};
  }
  for (const TimingTuner::Choice& choice : tuner.choices()) {
    summary_.backend[choice.name] = {
        choice.winner, (choice.seconds.empty() ? "set or remembered, for " : "the fastest, for ") + choice.shape};
  }
  timing("tuning-seconds", tuner.seconds());
  if (!tuner.storage_warning().empty()) log(tuner.storage_warning());
}

void Run::open_folder() {
  folder_.open();
  folder_open_ = true;
  // This is what a run leaves if it is killed.
  summary_.error = "the run has not ended: it is still going, or it was killed";
  write_summary(folder_.path(), summary_);
}

void Run::finish() {
  summary_.status = "done";
  summary_.error.clear();
  write_summary(folder_.path(), summary_);
  constexpr std::size_t most_results_shown = 24;
  if (summary_.results.size() <= most_results_shown) {
    for (const auto& [name, value] : summary_.results) log(fmt::format("  {:<24} {:.10g}", name, value));
  }
  log(fmt::format("Done in {}, after {} of set-up.", format_duration(summary_.timing["solve-seconds"]),
                  format_duration(summary_.timing["setup-seconds"])));
  std::vector<std::string> files = summary_.files;
  files.emplace_back(summary_name);
  log(fmt::format("Results are in {}: {}", std::filesystem::absolute(folder_.path()).lexically_normal().string(),
                  fmt::join(files, ", ")));
}

void Run::record_failure(ExitStatus status, const std::string& message) {
  if (!is_root() || (!folder_open_ && status == ExitStatus::BadInput)) return;
  if (!folder_open_) folder_.open();
  timing(folder_open_ ? "solve-seconds" : "setup-seconds", seconds_since(phase_start_));
  summary_.status = "failed";
  summary_.error = message;
  write_summary(folder_.path(), summary_);
}

void Run::log(const std::string& line) {
  if (is_root()) console_.log(line);
}

void Run::setting(const std::string& name, const std::string& value, const std::string& why) {
  summary_.backend[name] = {value, why};
  log(fmt::format("{} is {}: {}", name, value, why));
}

void Run::progress(double fraction_done, const std::string& state, const std::string& rate) {
  if (is_root()) console_.progress(fraction_done, seconds_since(phase_start_), state, rate);
}

std::filesystem::path Run::output_file(const std::string& name) {
  if (is_root() && std::count(summary_.files.begin(), summary_.files.end(), name) == 0) {
    folder_.claim(name);
    summary_.files.push_back(name);
    write_summary(folder_.path(), summary_);
  }
  return folder_.path() / name;
}

}  // namespace yoke
