#include "backend/launcher.hpp"

#include <charconv>
#include <cstdlib>
#include <cstring>

namespace yoke {

std::optional<LocalRank> launcher_local_rank(const std::function<const char*(const char*)>& variable) {
  // Open MPI, MVAPICH, MPICH, PALS, Slurm. Slurm is last: inside a batch job, mpirun's ranks inherit its 0.
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                           "PALS_LOCAL_RANKID", "SLURM_LOCALID"}) {
    const char* text = variable(name);
    int index = -1;
    if (text != nullptr) std::from_chars(text, text + std::strlen(text), index);
    if (index >= 0) return LocalRank{index, name};
  }
  return std::nullopt;
}

std::optional<LocalRank> launcher_local_rank() {
  return launcher_local_rank([](const char* name) { return std::getenv(name); });
}

bool launched_on_many_ranks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* size = std::getenv(name)) return std::atoi(size) > 1;
  }
  return false;
}

}  // namespace yoke
