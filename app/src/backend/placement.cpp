#include "backend/placement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <yoke/format.hpp>

namespace yoke {

std::vector<int> ranks_sharing_memory(const std::vector<Placement>& placements, int rank) {
  std::vector<int> ranks;
  for (int other = 0; other < static_cast<int>(placements.size()); ++other) {
    const Placement& placement = placements[other];
    if (placement.uuid == placements[rank].uuid && placement.host == placements[rank].host) ranks.push_back(other);
  }
  return ranks;
}

bool misses_a_peers_gpu(const std::vector<Placement>& placements, int rank,
                        const std::vector<std::string>& visible_uuids) {
  return std::any_of(placements.begin(), placements.end(), [&](const Placement& peer) {
    return peer.host == placements[rank].host && !peer.uuid.empty() &&
           std::count(visible_uuids.begin(), visible_uuids.end(), peer.uuid) == 0;
  });
}

std::string placement_table(const std::vector<Placement>& placements, const std::string& transport) {
  std::size_t host_width = 4;
  std::size_t device_width = 6;
  for (const Placement& placement : placements) {
    host_width = std::max(host_width, placement.host.size());
    device_width = std::max(device_width, placement.device.size());
  }
  const auto row = [&](const std::string& rank, const Placement& placement, const std::string& mpi) {
    return fmt::format("{:>4}  {:<{}}  {:<{}}  {:<10}  {}", rank, placement.host, host_width, placement.device,
                       device_width, mpi, placement.reason);
  };
  std::string table = row("rank", {"host", "device", "", "why"}, "mpi-type");
  for (std::size_t rank = 0; rank < placements.size(); ++rank)
    table += '\n' + row(std::to_string(rank), placements[rank], transport);
  return table;
}

std::string sharing_warning(const std::vector<Placement>& placements) {
  std::map<std::string, std::vector<int>> users;
  for (int rank = 0; rank < static_cast<int>(placements.size()); ++rank) {
    if (!placements[rank].uuid.empty()) users[placements[rank].uuid].push_back(rank);
  }
  std::vector<std::vector<int>> shared;
  for (const auto& [uuid, ranks] : users) {
    if (ranks.size() > 1) shared.push_back(ranks);
  }
  if (shared.empty()) return "";
  const std::vector<int>& first = *std::min_element(shared.begin(), shared.end());
  return fmt::format(
      "warning: ranks {} share {} on {}{}, so they take turns and split its memory.\n"
      "  Start one rank for each GPU, with backend.device-id at auto.",
      fmt::join(first, ", "), placements[first[0]].device, placements[first[0]].host,
      shared.size() > 1 ? fmt::format(" (and {} more GPUs are shared)", shared.size() - 1) : "");
}

std::string memory_shortage(const std::vector<Placement>& placements, int rank, const std::vector<double>& needed_bytes,
                            double free_bytes) {
  const std::vector<int> users = ranks_sharing_memory(placements, rank);
  double needed = 0;
  for (const int user : users) needed += needed_bytes[user];
  // A tenth is left for halos and for parts of unequal size.
  const double total = std::accumulate(needed_bytes.begin(), needed_bytes.end(), 0.0);
  const double enough_ranks = std::ceil(total / (0.9 * std::max(free_bytes, 1.0)));
  return fmt::format(
      "not enough memory on {} of {}: {} ({:.0f} bytes) and {} ({:.0f} bytes) is free\n"
      "  {} rank(s), each with a {} of its own with that much free, would do; backend.precision: single needs about "
      "half.",
      placements[rank].device, placements[rank].host,
      users.size() == 1 ? fmt::format("rank {}, alone on it, needs {}", rank, format_bytes(needed))
                        : fmt::format("ranks {} share it and need {}", fmt::join(users, ", "), format_bytes(needed)),
      needed, format_bytes(free_bytes), free_bytes, enough_ranks, placements[rank].uuid.empty() ? "node" : "GPU");
}

}  // namespace yoke
