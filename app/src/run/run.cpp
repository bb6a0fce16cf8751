#include "run/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <yoke/version.hpp>

#include "backend/device.hpp"
#include "backend/memory_budget.hpp"
#include "io/clock.hpp"
#include "run/activities.hpp"
#include "run/closing_lines.hpp"
#include "run/run_record.hpp"

namespace yoke {

Run::Run(Deck deck, OutputFolder folder, Runtime& runtime, Console& console, Clock::time_point started)
    : deck_(std::move(deck)),
      folder_(std::move(folder)),
      runtime_(runtime),
      console_(console),
      timer_(deck_.root, started),
      phase_start_(started) {
  summary_.solver = deck_.solver.options->name;
  summary_.ranks = runtime.ranks().size();
}

void Run::execute() {
  const Communicator& ranks = runtime_.ranks();
  ranks.on_root([&] { folder_.check(); });
  const auto solver = deck_.create_solver(ranks);
  restartable_ = dynamic_cast<RestartableSolver*>(solver.get());
  const std::optional<CheckpointReader> checkpoint = find_checkpoint();
  runtime_.start_device(deck_.root["backend"]);
  describe_backend();
  log(fmt::format("{}: {}", summary_.solver, solver->description()));

  const MemoryBudget budget(runtime_, solver->device_bytes());
  budget.check();
  if (checkpoint) restore_tuning(*checkpoint, runtime_.tuner(), ranks.rank());
  budget.guard([&] {
    const Region region("yoke::set_up", Activity::Kernels);
    solver->set_up(runtime_.backend());
    if (checkpoint) restore(*checkpoint);
  });
  device::wait();
  if (restartable_ != nullptr) CheckpointTimer::catch_all_signals();
  ranks.on_root([&] { open_folder(); });
  describe_tuning();
  timing("setup-seconds", seconds_since(phase_start_));

  phase_start_ = Clock::now();
  take_activity_seconds();
  timer_.restart_at(offered_time_);
  budget.guard([&] {
    const Region region("yoke::solve", Activity::Kernels);
    solver->solve(*this);
    if (deck_.root.has("checkpoint")) write_checkpoint();
  });
  device::wait();
  ranks.barrier();  // The run is done only if it is done on every rank.
  count_time_spent(ranks);
  summary_.memory = budget.report();
  if (is_root()) finish();
}

void Run::count_time_spent(const Communicator& ranks) {
  const auto own = take_activity_seconds();
  timing("solve-seconds", seconds_since(phase_start_));
  std::vector<double> seconds(own.begin(), own.end());
  ranks.sum(seconds);
  for (std::size_t k = 0; k < own.size(); ++k)
    timing(std::string(activity_names[k]) + "-seconds", seconds[k] / ranks.size());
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
  for (const std::string& note : deck_.notes) log(note);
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
  summary_.files = folder_.open();
  folder_open_ = true;
  // This is what a run leaves if it is killed.
  summary_.error = "the run has not ended: it is still going, or it was killed";
  write_summary(folder_.path(), summary_);
}

void Run::finish() {
  summary_.status = "done";
  summary_.error.clear();
  write_summary(folder_.path(), summary_);
  for (const std::string& line : describe_results(summary_)) log(line);
  log(describe_time_spent(summary_));
  log(describe_files(folder_.path(), summary_));
}

void Run::record_failure(ExitStatus status, const std::string& message) {
  if (!is_root() || (!folder_open_ && status == ExitStatus::BadInput)) return;
  summary_.status = status == ExitStatus::Stopped ? "stopped" : "failed";
  summary_.error = message;
  if (summary_.timing.count("setup-seconds") == 0) {
    timing("setup-seconds", seconds_since(phase_start_));
  } else {
    count_time_spent({});  // The other ranks may be gone.
    log(describe_time_spent(summary_));
  }
  if (!folder_open_) summary_.files = folder_.open();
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
  return *unsynced_.insert(folder_.path() / name).first;
}

CsvWriter& Run::history(const std::string& name, const std::vector<std::string>& columns) {
  CsvWriter* table = nullptr;
  runtime_.ranks().together([&] { table = &histories_.open(output_file(name), columns, is_root()); });
  return *table;
}

}  // namespace yoke
