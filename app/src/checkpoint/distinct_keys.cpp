#include "checkpoint/distinct_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace yoke {
namespace {

/// Sends each key to a rank that depends on the key alone, so equal keys meet.
std::vector<std::int64_t> dealt_out(const std::vector<std::int64_t>& keys, const Communicator& ranks) {
  const auto rank_of = [&](std::int64_t key) { return static_cast<std::uint64_t>(key) % ranks.size(); };
  std::vector<int> sent(ranks.size()), received(ranks.size()), sent_from(ranks.size()), received_at(ranks.size());
  for (const std::int64_t key : keys) ++sent[rank_of(key)];
  MPI_Alltoall(sent.data(), 1, MPI_INT, received.data(), 1, MPI_INT, ranks.handle());
  std::exclusive_scan(sent.begin(), sent.end(), sent_from.begin(), 0);
  std::exclusive_scan(received.begin(), received.end(), received_at.begin(), 0);
  std::vector<std::int64_t> outgoing(keys.size()), incoming(received_at.back() + received.back());
  std::vector<int> next = sent_from;
  for (const std::int64_t key : keys) outgoing[next[rank_of(key)]++] = key;
  MPI_Alltoallv(outgoing.data(), sent.data(), sent_from.data(), MPI_INT64_T, incoming.data(), received.data(),
                received_at.data(), MPI_INT64_T, ranks.handle());
  return incoming;
}

}  // namespace

void check_keys_are_distinct(const CheckpointWriter::Entry& rows, const Communicator& ranks) {
  std::vector<std::int64_t> keys = ranks.size() == 1 ? rows.keys : dealt_out(rows.keys, ranks);
  if (!std::is_sorted(keys.begin(), keys.end())) std::sort(keys.begin(), keys.end());
  ranks.together([&] {
    const auto repeated = std::adjacent_find(keys.begin(), keys.end());
    if (repeated == keys.end()) return;
    throw std::logic_error(fmt::format(
        "two rows of {} have the key {}. A key is a row's number among those of all ranks", rows.name, *repeated));
  });
}

}  // namespace yoke
