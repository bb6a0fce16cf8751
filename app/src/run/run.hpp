#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <yoke/context.hpp>

#include "backend/runtime.hpp"
#include "checkpoint/timer.hpp"
#include "deck/deck.hpp"
#include "io/console.hpp"
#include "run/histories.hpp"
#include "run/output_folder.hpp"
#include "run/summary.hpp"

namespace yoke {

/// One deck, taken from its input to summary.json.
class Run : private Context {
 public:
  using Clock = std::chrono::steady_clock;

  Run(Deck deck, OutputFolder folder, Runtime& runtime, Console& console, Clock::time_point started = Clock::now());

  /// Collective. Bad input found before the solve leaves the output folder as it was.
  void execute();
  /// Leaves the error in summary.json, unless the input was refused.
  void record_failure(ExitStatus status, const std::string& message);
  const Summary& summary() const { return summary_; }

 private:
  void describe_backend();
  void describe_tuning();
  void open_folder();
  std::optional<CheckpointReader> find_checkpoint();
  void restore(const CheckpointReader& checkpoint);
  void sync_output();
  std::filesystem::path write_checkpoint();
  /// Adds the mean over these ranks to the summary.
  void count_time_spent(const Communicator& ranks);
  void finish();
  bool is_root() const { return runtime_.ranks().is_root(); }

  void log(const std::string& line) override;
  void progress(double fraction_done, const std::string& state, const std::string& rate) override;
  std::filesystem::path output_file(const std::string& name) override;
  CsvWriter& history(const std::string& name, const std::vector<std::string>& columns) override;
  std::vector<double>& series(const std::string& name) override { return histories_.series(name); }
  void result(const std::string& name, double value) override { summary_.results[name] = value; }
  void setting(const std::string& name, const std::string& value, const std::string& why) override;
  void timing(const std::string& name, double value) override { summary_.timing[name] = value; }
  void offer_checkpoint(double time) override;
  double next_checkpoint_time() const override { return timer_.next_time(); }

  Deck deck_;
  OutputFolder folder_;
  Runtime& runtime_;
  Console& console_;
  Summary summary_;
  CheckpointTimer timer_;
  Histories histories_;
  std::set<std::filesystem::path> unsynced_;  ///< The files that this rank has claimed since the last checkpoint.
  RestartableSolver* restartable_ = nullptr;  ///< While `execute` runs.
  double offered_time_ = 0;
  bool folder_open_ = false;
  Clock::time_point phase_start_;
};

}  // namespace yoke
