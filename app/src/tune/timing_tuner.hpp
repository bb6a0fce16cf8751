#pragma once

#include <atomic>
#include <map>
#include <set>
#include <yoke/tuner.hpp>
#include <yoke/value.hpp>

#include "tune/cache.hpp"

namespace yoke {

class TimingTuner final : public Tuner {
 public:
  struct Choice {
    std::string name;
    std::string shape;
    std::string key;  ///< All that the winner depends on.
    std::string winner;
    /// Infinite for a candidate that cannot win. There are none if the winner was remembered, or had no rival.
    std::vector<std::pair<std::string, double>> seconds;
    std::set<std::string> cannot_launch;
  };

  /// `machine` names the device and the build.
  TimingTuner(const TuningKeys& keys, Cache cache, std::string machine)
      : keys_(keys), cache_(std::move(cache)), machine_(std::move(machine)) {}

  const TuningKeys& keys() const override { return keys_; }
  std::size_t choose(const TuningTask& task) override;
  bool is_exhaustive() const override { return afresh_; }
  std::string remember(const std::string& key, const std::function<std::string()>& make) override;

  /// From now on, times every task whatever the cache holds.
  void forget_winners() { afresh_ = true; }
  /// Takes these winners, by key, before those of the cache.
  void prefer(std::map<std::string, std::string> winners) { preferred_ = std::move(winners); }
  const std::vector<Choice>& choices() const { return choices_; }
  double seconds() const { return seconds_; }
  /// Empty if all that was learnt could be stored.
  std::string storage_warning() const;
  std::string table() const;

 private:
  std::size_t time_candidates(const TuningTask& task, Choice& choice) const;
  void store(const std::string& key, const std::string& value);

  TuningKeys keys_;
  Cache cache_;
  std::string machine_;
  std::map<std::string, std::string> preferred_;
  bool afresh_ = false;
  std::atomic<bool> failed_to_store_ = false;
  std::vector<Choice> choices_;
  double seconds_ = 0;
};

/// Throws InputError.
TuningKeys read_tuning_keys(const Value& backend);

}  // namespace yoke
