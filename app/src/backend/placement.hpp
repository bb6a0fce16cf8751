#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace yoke {

/// What one rank got, and why.
struct Placement {
  std::string host;
  std::string device;
  std::string uuid;  ///< Empty for a rank on the host. Ordinals repeat under Slurm, so this tells devices apart.
  std::string reason;
};

/// The ranks, `rank` among them, that use the same memory: that of one GPU, or of one node.
std::vector<int> ranks_sharing_memory(const std::vector<Placement>& placements, int rank);

/// Whether another rank of this node has a GPU that is not among those that `rank` sees.
bool misses_a_peers_gpu(const std::vector<Placement>& placements, int rank,
                        const std::vector<std::string>& visible_uuids);

std::string placement_table(const std::vector<Placement>& placements, const std::string& transport);

/// One warning for the whole run if any ranks share a GPU, else nothing.
std::string sharing_warning(const std::vector<Placement>& placements);

/// The message for a rank whose device has too little memory. `needed_bytes` has every rank's need.
std::string memory_shortage(const std::vector<Placement>& placements, int rank, const std::vector<double>& needed_bytes,
                            double free_bytes);

}  // namespace yoke
