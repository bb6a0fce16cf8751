#pragma once

#include <chrono>
#include <yoke/context.hpp>

#include "backend/runtime.hpp"
#include "deck/deck.hpp"
#include "io/console.hpp"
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
  void finish();
  bool is_root() const { return runtime_.ranks().is_root(); }

  void log(const std::string& line) override;
  void progress(double fraction_done, const std::string& state, const std::string& rate) override;
  std::filesystem::path output_file(const std::string& name) override;
  void result(const std::string& name, double value) override { summary_.results[name] = value; }
  void setting(const std::string& name, const std::string& value, const std::string& why) override;
  void timing(const std::string& name, double value) override { summary_.timing[name] = value; }

  Deck deck_;
  OutputFolder folder_;
  Runtime& runtime_;
  Console& console_;
  Summary summary_;
  bool folder_open_ = false;
  Clock::time_point phase_start_;
};

}  // namespace yoke
