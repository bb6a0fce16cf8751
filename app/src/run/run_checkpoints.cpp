#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <yoke/region.hpp>

#include "backend/device.hpp"
#include "checkpoint/store.hpp"
#include "load/changes.hpp"
#include "run/run.hpp"
#include "run/run_record.hpp"
#include "series/unfinished.hpp"

// How a run stops and goes on.
namespace yoke {

std::optional<CheckpointReader> Run::find_checkpoint() {
  if (folder_.earlier_run() != EarlierRun::Restart) return std::nullopt;
  auto checkpoint =
      newest_whole_checkpoint(folder_.path(), runtime_.ranks(), [&](const std::string& line) { log(line); });
  if (checkpoint) {
    check_same_problem(*checkpoint, summary_.solver, restartable_ != nullptr ? restartable_->fingerprint() : "none");
  }
  log(checkpoint ? "Going on from " + checkpoint->path().string()
                 : folder_.path().string() + " has no checkpoint, so the run starts from the beginning.");
  return checkpoint;
}

void Run::restore(const CheckpointReader& checkpoint) {
  restartable_->restore(checkpoint);
  histories_.restore(checkpoint);
  restore_summary(checkpoint, summary_);
  checkpoint_results_ = summary_.results;
  offered_time_ = checkpoint.numbers("run/time").at(0);
  has_checkpoint_ = true;
  const DeckChanges changes = changes_since(checkpoint.text("run/deck"), deck_);
  if (changes.only_stopping_rules) return;
  this_restart().changed = changes.keys;
  this_restart().results_before = std::exchange(summary_.results, {});
  log(fmt::format("The deck has changed since the checkpoint, in {}. What was computed before it stands.",
                  fmt::join(changes.keys, ", ")));
}

Summary::Restart& Run::this_restart() {
  if (!std::exchange(restart_is_listed_, true)) summary_.restarts.push_back({offered_time_, {}, {}, {}});
  return summary_.restarts.back();
}

void Run::note_restart(const std::string& line) {
  log(line);
  this_restart().notes.push_back(line);
}

void Run::keep_results(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (const auto kept = checkpoint_results_.find(name); kept != checkpoint_results_.end()) result(name, kept->second);
  }
}

void Run::begin_anew(const std::function<void()>& open) {
  const bool outer = std::exchange(begins_anew_, true);
  open();
  begins_anew_ = outer;
}

std::vector<std::vector<double>> Run::earlier_rows(const std::string& name) {
  std::vector<std::vector<double>> rows;
  runtime_.ranks().on_root([&] { rows = histories_.earlier_rows(folder_.path() / name); });
  return rows;
}

/// A restart will not write these again, so they must outlast a power cut as the checkpoint does. And some file systems
/// tell of a failed write only here.
void Run::sync_output() {
  histories_.sync();
  std::error_code ignored;
  for (const std::filesystem::path& path : std::exchange(unsynced_, {})) {
    if (std::filesystem::is_regular_file(path, ignored)) OpenFile(path, O_RDONLY).sync();
  }
  folder_.pass_on_permissions();
}

std::filesystem::path Run::write_checkpoint() {
  device::wait();
  const Region region("yoke::checkpoint", Activity::Output);
  const Communicator& ranks = runtime_.ranks();
  CheckpointWriter checkpoint;
  restartable_->save(checkpoint);
  finish_field_series();
  histories_.save(checkpoint, ranks);
  ranks.together([&] {
    sync_output();
    folder_.commit();
  });
  summary_.files = folder_.files();
  has_checkpoint_ = true;
  checkpoint.put("run/time", {offered_time_});
  save_run(checkpoint, deck_, restartable_->fingerprint(), summary_, runtime_.tuner(), ranks);
  return add_checkpoint(folder_.path(), checkpoint, timer_.keep(), ranks);
}

void Run::force_checkpoint(double time) {
  if (restartable_ == nullptr) throw std::logic_error("only a RestartableSolver can have a checkpoint");
  offered_time_ = time;
  write_checkpoint();
}

void Run::offer_checkpoint(double time) {
  if (restartable_ == nullptr) throw std::logic_error("only a RestartableSolver can offer a checkpoint");
  offered_time_ = time;
  folder_.commit();
  const CheckpointTimer::Verdict verdict = timer_.judge(time, runtime_.ranks());
  if (!verdict.write) return;
  const std::filesystem::path path = write_checkpoint();
  timer_.restart_at(time);
  if (verdict.stop.empty()) return;
  throw Error(ExitStatus::Stopped, {},
              fmt::format("stopped by {}, with the checkpoint {}", verdict.stop, path.string()),
              folder_.earlier_run() == EarlierRun::Overwrite
                  ? "Go on with the same command, but --restart in place of --overwrite."
                  : "Go on with the same command and --restart.");
}

}  // namespace yoke
