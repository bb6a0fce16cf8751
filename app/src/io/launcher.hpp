#pragma once

#include <functional>
#include <optional>
#include <string>

namespace yoke {

/// A rank's place among the ranks of its node.
struct LocalRank {
  int index = 0;
  std::string source;  ///< Who says so.
};

/// The local rank in the launcher's variables, which can be read before MPI starts.
std::optional<LocalRank> launcher_local_rank(const std::function<const char*(const char*)>& variable);
std::optional<LocalRank> launcher_local_rank();

/// Whether mpirun, srun or the like may have started this process.
bool started_by_launcher();

/// Whether a launcher says that this process is one of several.
bool launched_on_many_ranks();

}  // namespace yoke
