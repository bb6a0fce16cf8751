#include "checkpoint/timer.hpp"

#include <atomic>
#include <cmath>
#include <csignal>
#include <map>

#include "io/clock.hpp"

namespace yoke {
namespace {

const std::map<int, const char*> signal_names = {{SIGINT, "SIGINT"}, {SIGTERM, "SIGTERM"}, {SIGUSR1, "SIGUSR1"}};

std::atomic<int> caught_signal = 0;
std::map<int, struct sigaction> earlier_actions;

void catch_signal(int number) {
  struct sigaction action {};
  action.sa_handler = [](int caught) { caught_signal = caught; };
  action.sa_flags = number == SIGINT ? static_cast<int>(SA_RESTART | SA_RESETHAND) : SA_RESTART;
  ::sigaction(number, &action, &earlier_actions[number]);
}

}  // namespace

Option checkpoint_options() {
  return Option::group(
             "checkpoint",
             "Writes checkpoints for `--restart`, and one at the end. A signal writes one without this too.",
             {Option::number("every", "Simulated time between them, or epochs for linear. No step is shortened for it.")
                  .above(0)
                  .optional(),
              Option::number("every-seconds", "Wall time between them.").above(0).optional(),
              Option::integer("keep", "How many of the newest to keep.").at_least(1).defaults_to("2"),
              Option::number("max-seconds",
                             "Wall time from the start, after which the run writes one and exits with 4.")
                  .above(0)
                  .optional()})
      .optional();
}

CheckpointTimer::CheckpointTimer(const Value& deck, Clock::time_point started)
    : every_seconds_(HUGE_VAL), max_seconds_(HUGE_VAL), started_(started), next_time_(HUGE_VAL) {
  caught_signal = 0;
  catch_signal(SIGUSR1);
  if (!deck.has("checkpoint")) return;
  const Value options = deck["checkpoint"];
  if (options.has("every")) every_ = options["every"].number();
  if (options.has("every-seconds")) every_seconds_ = options["every-seconds"].number();
  if (options.has("max-seconds")) max_seconds_ = options["max-seconds"].number();
  keep_ = options["keep"].integer();
}

CheckpointTimer::~CheckpointTimer() {
  for (const auto& [number, action] : earlier_actions) ::sigaction(number, &action, nullptr);
  earlier_actions.clear();
}

void CheckpointTimer::catch_all_signals() {
  catch_signal(SIGTERM);
  catch_signal(SIGINT);
}

CheckpointTimer::Verdict CheckpointTimer::judge(double time, const Communicator& ranks) {
  // The ranks' clocks and signals differ, so they act on the most urgent.
  enum Urge : int { None, Interval, Limit, Signal };
  const int signal = caught_signal;
  const int own = signal != 0                                                          ? Signal + signal
                  : seconds_since(started_) + longest_write_ >= max_seconds_           ? Limit
                  : time >= next_time_ || seconds_since(last_write_) >= every_seconds_ ? Interval
                                                                                       : None;
  const auto urge = static_cast<int>(ranks.max(own));
  last_verdict_ = Clock::now();
  return {urge != None, urge > Signal ? signal_names.at(urge - Signal) : urge == Limit ? "checkpoint.max-seconds" : ""};
}

void CheckpointTimer::restart_at(double time) {
  if (last_verdict_ > last_write_) longest_write_ = std::max(longest_write_, seconds_since(last_verdict_));
  last_write_ = Clock::now();
  // A time that round-off left just short of a multiple counts as that multiple.
  if (every_ > 0) next_time_ = (std::floor(time / every_ + 1e-9) + 1 - 1e-9) * every_;
}

}  // namespace yoke
