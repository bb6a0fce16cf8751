#pragma once

#include <functional>
#include <string>
#include <yoke/exchange.hpp>
#include <yoke/share.hpp>

namespace yoke {

/// Runs an algorithm whose second stage needs, on every rank, all that its first stage makes. Each rank either
/// recomputes all of it, or computes a share and exchanges; the second stage then starts on what has arrived.
class TwoStages {
 public:
  /// Queues the work for items `first` to `end - 1` on `execution_space()`.
  using Stage = std::function<void(std::int64_t first, std::int64_t end)>;

  /// `intermediate` is the first stage's output: `items` pieces of equal size. Collective.
  TwoStages(const Backend& backend, const DeviceSpan& intermediate, std::int64_t items, Share share);

  /// Calls `second` once for each item, in order. `first` may be called again for an item, and must give the same.
  /// With Share::Auto, the first run times a sample and all ranks take the faster way from then on. Collective.
  void run(const Stage& first, const Stage& second);

  Share share() const { return share_; }
  const std::string& reason() const { return reason_; }

 private:
  std::int64_t boundary(int round, int rank) const;
  void choose_on_first_round(const Stage& first, const Stage& second);
  void exchange_from(int round, const Stage& first, const Stage& second);
  void start_share(int round, const Stage& first);

  Communicator ranks_;
  std::int64_t items_;
  int rounds_;
  Share share_;
  std::string reason_ = "set in the deck";
  std::vector<AllGather> gathers_;
};

}  // namespace yoke
