#include <fcntl.h>
#include <fmt/format.h>

#include <yoke/region.hpp>

#include "backend/device.hpp"
#include "checkpoint/store.hpp"
#include "run/run.hpp"
#include "run/run_record.hpp"

// How a run stops and goes on.
namespace yoke {

std::optional<CheckpointReader> Run::find_checkpoint() {
  if (!folder_.restarts()) return std::nullopt;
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
  summary_.results = restored_results(checkpoint);
  offered_time_ = checkpoint.numbers("run/time").at(0);
}

/// A restart will not write these again, so they must outlast a power cut as the checkpoint does.
void Run::sync_output() {
  for (const std::filesystem::path& path : histories_.open_files()) unsynced_.insert(path);
  std::error_code ignored;
  for (const std::filesystem::path& path : unsynced_) {
    if (std::filesystem::exists(path, ignored)) OpenFile(path, O_RDONLY).sync();
  }
  unsynced_.clear();
}

std::filesystem::path Run::write_checkpoint() {
  device::wait();
  const Region region("yoke::checkpoint", Activity::Output);
  const Communicator& ranks = runtime_.ranks();
  CheckpointWriter checkpoint;
  restartable_->save(checkpoint);
  histories_.save(checkpoint);
  ranks.together([&] { sync_output(); });
  checkpoint.put("run/time", {offered_time_});
  save_run(checkpoint, deck_, restartable_->fingerprint(), summary_, runtime_.tuner(), ranks);
  return add_checkpoint(folder_.path(), checkpoint, timer_.keep(), ranks);
}

void Run::offer_checkpoint(double time) {
  if (restartable_ == nullptr) throw std::logic_error("only a RestartableSolver can offer a checkpoint");
  offered_time_ = time;
  const CheckpointTimer::Verdict verdict = timer_.judge(time, runtime_.ranks());
  if (!verdict.write) return;
  const std::filesystem::path path = write_checkpoint();
  timer_.restart_at(time);
  if (verdict.stop.empty()) return;
  throw Error(ExitStatus::Stopped, {},
              fmt::format("stopped by {}, with the checkpoint {}", verdict.stop, path.string()),
              "Go on with the same command and --restart.");
}

}  // namespace yoke
