#include <algorithm>
#include <yoke/format.hpp>
#include <yoke/two_stages.hpp>

namespace yoke {
namespace {

/// Enough that filling the pipeline, and the sample for Share::Auto, cost little.
constexpr std::int64_t most_rounds = 16;

/// The slowest rank's time for some work and what it queues.
double seconds_of(const Communicator& ranks, const std::function<void()>& work) {
  execution_space().fence();
  ranks.barrier();
  const Kokkos::Timer timer;
  work();
  execution_space().fence();
  return ranks.max(timer.seconds());
}

}  // namespace

TwoStages::TwoStages(const Backend& backend, const DeviceSpan& intermediate, std::int64_t items, Share share)
    : ranks_(backend.ranks),
      items_(items),
      rounds_(static_cast<int>(std::clamp<std::int64_t>(items / ranks_.size(), 1, most_rounds))),
      share_(share) {
  if (items <= 0 || intermediate.bytes % items != 0) throw std::logic_error("two stages need items of equal size");
  if (share == Share::Auto && ranks_.size() == 1) {
    share_ = Share::Recompute;
    reason_ = "there is one rank";
  }
  if (ranks_.size() == 1) rounds_ = 1;
  const std::size_t item_bytes = intermediate.bytes / items;
  for (int round = 0; round < rounds_ && share_ != Share::Recompute; ++round) {
    std::vector<DeviceSpan> parts(ranks_.size(), intermediate);
    for (int rank = 0; rank < ranks_.size(); ++rank) {
      parts[rank].data += boundary(round, rank) * item_bytes;
      parts[rank].bytes = (boundary(round, rank + 1) - boundary(round, rank)) * item_bytes;
    }
    gathers_.emplace_back(backend, parts);
  }
}

/// The first item of a rank's share of a round.
std::int64_t TwoStages::boundary(int round, int rank) const {
  return items_ * (std::int64_t{round} * ranks_.size() + rank) / (std::int64_t{rounds_} * ranks_.size());
}

void TwoStages::run(const Stage& first, const Stage& second) {
  const auto unless_empty = [](const Stage& stage) -> Stage {
    return [&stage](std::int64_t from, std::int64_t to) {
      if (from < to) stage(from, to);
    };
  };
  const int next_round = share_ == Share::Auto ? 1 : 0;
  if (share_ == Share::Auto) choose_on_first_round(unless_empty(first), second);
  if (next_round == rounds_) return;
  if (share_ == Share::Exchange) return exchange_from(next_round, unless_empty(first), second);
  for (int round = next_round; round < rounds_; ++round) {
    first(boundary(round, 0), boundary(round + 1, 0));
    second(boundary(round, 0), boundary(round + 1, 0));
  }
}

void TwoStages::start_share(int round, const Stage& first) {
  first(boundary(round, ranks_.rank()), boundary(round, ranks_.rank() + 1));
  gathers_[round].start(execution_space());
}

void TwoStages::exchange_from(int round, const Stage& first, const Stage& second) {
  for (start_share(round, first); round < rounds_; ++round) {
    if (round + 1 < rounds_) start_share(round + 1, first);  // Hides this round's exchange.
    gathers_[round].finish(execution_space());
    second(boundary(round, 0), boundary(round + 1, 0));
  }
}

void TwoStages::choose_on_first_round(const Stage& first, const Stage& second) {
  // The first call of anything loads code and opens connections.
  start_share(0, first);
  gathers_[0].finish(execution_space());

  const double whole = seconds_of(ranks_, [&] { first(0, boundary(1, 0)); });
  const double own = seconds_of(ranks_, [&] { first(boundary(0, ranks_.rank()), boundary(0, ranks_.rank() + 1)); });
  const double gather = seconds_of(ranks_, [&] {
    gathers_[0].start(execution_space());
    gathers_[0].finish(execution_space());
  });
  const double rest = seconds_of(ranks_, [&] { second(0, boundary(1, 0)); });

  // A GPU computes while the host exchanges, but for one round that fills the pipeline.
  const double hidden = on_gpu ? std::min(own + rest, gather) * (rounds_ - 1) : 0;
  const double recomputing = (whole + rest) * rounds_;
  const double exchanging = (own + gather + rest) * rounds_ - hidden;
  share_ = exchanging < recomputing ? Share::Exchange : Share::Recompute;
  reason_ = "a sample predicts " + format_duration(recomputing) + " to recompute and " + format_duration(exchanging) +
            " to exchange";
}

}  // namespace yoke
