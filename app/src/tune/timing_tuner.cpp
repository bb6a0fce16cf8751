#include "tune/timing_tuner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "backend/device.hpp"
#include "io/clock.hpp"

namespace yoke {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_for_each(const Candidate& candidate, int runs) {
  device::wait();
  const auto start = Clock::now();
  for (int run = 0; run < runs; ++run) candidate.run();
  device::wait();
  return seconds_since(start) / runs / candidate.share;
}

}  // namespace

std::size_t TimingTuner::choose(const TuningTask& task) {
  const auto start = Clock::now();
  const double earlier_seconds = seconds_;  // To prepare a task may be to choose for others.

  std::string key = fmt::format("winner\n{}\n{}\n{}", machine_, task.name, task.shape);
  for (const Candidate& candidate : task.candidates) key += '\n' + candidate.name;

  Choice choice{task.name, task.shape, key, {}, {}, {}};

  const std::optional<std::string> known = task.candidates.size() == 1 ? task.candidates[0].name
                                           : preferred_.count(key) > 0 ? preferred_[key]
                                           : afresh_                   ? std::nullopt
                                                                       : cache_.find(key);
  std::size_t winner = std::find_if(task.candidates.begin(), task.candidates.end(),
                                    [&](const Candidate& candidate) { return candidate.name == known; }) -
                       task.candidates.begin();
  if (winner == task.candidates.size()) {
    winner = time_candidates(task, choice);
    store(key, task.candidates[winner].name);
  }
  choice.winner = task.candidates[winner].name;
  choices_.push_back(std::move(choice));
  seconds_ = earlier_seconds + seconds_since(start);
  return winner;
}

std::size_t TimingTuner::time_candidates(const TuningTask& task, Choice& choice) const {
  constexpr double seconds_in_round = 1e-3;
  constexpr int rounds = 4;
  if (task.prepare) task.prepare();
  std::vector<double> best;
  std::string refusal;
  for (const Candidate& candidate : task.candidates) {
    try {
      candidate.run();  // The first run loads the kernel.
      best.push_back(!candidate.is_right || candidate.is_right() ? seconds_for_each(candidate, 1) : HUGE_VAL);
    } catch (const std::exception& error) {
      device::forget_error();
      best.push_back(HUGE_VAL);
      choice.cannot_launch.insert(candidate.name);
      refusal = error.what();
    }
  }
  // Taking turns spreads a drifting clock over all, and those far behind are not worth the time.
  for (int round = 0; round < rounds; ++round) {
    const double leader = *std::min_element(best.begin(), best.end());
    for (std::size_t k = 0; k < best.size(); ++k) {
      if (!std::isfinite(best[k]) || best[k] > 3 * leader) continue;
      best[k] = std::min(
          best[k],
          seconds_for_each(task.candidates[k], static_cast<int>(std::clamp(seconds_in_round / best[k], 1.0, 50.0))));
    }
  }
  for (std::size_t k = 0; k < best.size(); ++k) choice.seconds.emplace_back(task.candidates[k].name, best[k]);
  const auto winner = std::min_element(best.begin(), best.end());
  if (winner == best.end() || !std::isfinite(*winner)) {
    throw RunError(
        "no candidate for " + task.name +
            (refusal.empty() ? " gave the right result" : " could be used. The last to fail said: " + refusal),
        "Check the device with another program.");
  }
  return winner - best.begin();
}

std::string TimingTuner::remember(const std::string& key, const std::function<std::string()>& make) {
  const std::string full_key = fmt::format("made\n{}\n{}", machine_, key);
  if (const auto known = cache_.find(full_key)) return *known;
  std::string made = make();
  store(full_key, made);
  return made;
}

void TimingTuner::store(const std::string& key, const std::string& value) {
  if (!cache_.store(key, value)) failed_to_store_ = true;
}

std::string TimingTuner::storage_warning() const {
  if (!failed_to_store_) return "";
  return fmt::format(
      "The tuner cannot write to \"{}\", so the next run will tune again. YOKE_CACHE_DIR names another folder.",
      cache_.folder().string());
}

std::string TimingTuner::table() const {
  std::string text;
  for (const Choice& choice : choices_) {
    text += fmt::format("{}: {}\n", choice.name, choice.shape);
    if (choice.seconds.empty()) text += fmt::format("  {:<28} {:>13}  <- the only one\n", choice.winner, "");
    for (const auto& [name, seconds] : choice.seconds) {
      text += fmt::format("  {:<28} {:>13}{}\n", name,
                          std::isfinite(seconds)                 ? fmt::format("{:.1f} us", 1e6 * seconds)
                          : choice.cannot_launch.count(name) > 0 ? "cannot launch"
                                                                 : "wrong",
                          name == choice.winner ? "  <- winner" : "");
    }
  }
  return text;
}

TuningKeys read_tuning_keys(const Value& backend) {
  TuningKeys keys;
  if (backend["gimmik-max-nnz"].is_number()) keys.gimmik_max_nnz = backend["gimmik-max-nnz"].integer();
  if (backend["block-1d"].is_number()) keys.block_1d = static_cast<int>(backend["block-1d"].integer());
  if (const Value block = backend["block-2d"]; block.is_list()) {
    const BlockShape shape = {static_cast<int>(block.items()[0].integer()),
                              static_cast<int>(block.items()[1].integer())};
    if (shape[0] * shape[1] > most_threads_in_block) {
      block.fail(fmt::format("that is {} threads, and the limit is {}", shape[0] * shape[1], most_threads_in_block),
                 "Use a smaller block, or auto.");
    }
    keys.block_2d = shape;
  }
  return keys;
}

}  // namespace yoke
