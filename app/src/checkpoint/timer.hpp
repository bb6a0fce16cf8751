#pragma once

#include <chrono>
#include <yoke/communicator.hpp>
#include <yoke/option.hpp>
#include <yoke/value.hpp>

namespace yoke {

Option checkpoint_options();

/// Says when a checkpoint is due: by the deck's `checkpoint`, or by a signal.
class CheckpointTimer {
 public:
  using Clock = std::chrono::steady_clock;

  struct Verdict {
    bool write = false;
    std::string stop;  ///< Why the run must then stop, if it must.
  };

  /// While it lives, SIGUSR1 does not end the process.
  CheckpointTimer(const Value& deck, Clock::time_point started);
  CheckpointTimer(const CheckpointTimer&) = delete;
  CheckpointTimer& operator=(const CheckpointTimer&) = delete;
  ~CheckpointTimer();

  /// From now on SIGTERM and SIGINT ask for a checkpoint too. A second SIGINT ends the process.
  static void catch_all_signals();

  /// Collective.
  Verdict judge(double time, const Communicator& ranks);
  /// Starts both intervals again.
  void restart_at(double time);
  double next_time() const { return next_time_; }
  std::size_t keep() const { return keep_; }

 private:
  double every_ = 0;
  double every_seconds_;
  double max_seconds_;
  std::size_t keep_ = 2;
  Clock::time_point started_;
  Clock::time_point last_write_ = Clock::now();
  Clock::time_point last_verdict_ = last_write_;
  double longest_write_ = 0;
  double next_time_;
};

}  // namespace yoke
