#include "io/launcher.hpp"

#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace yoke {
namespace {

using Variables = std::function<const char*(const char*)>;

/// -1 if it is unset, or no number.
int number_in(const Variables& variable, const char* name) {
  const char* text = variable(name);
  int number = -1;
  if (text != nullptr) std::from_chars(text, text + std::strlen(text), number);
  return number;
}

/// A launcher that runs inside a Slurm job numbers its ranks itself, and they all inherit one task's variables.
bool slurm_started_this_rank(const Variables& variable) {
  const int task = number_in(variable, "SLURM_PROCID");
  for (const char* name : {"PMIX_RANK", "PMI_RANK"}) {
    if (const int rank = number_in(variable, name); rank >= 0 && task >= 0 && rank != task) return false;
  }
  return true;
}

}  // namespace

std::optional<LocalRank> launcher_local_rank(const Variables& variable) {
  // Open MPI, MVAPICH, MPICH, PALS, jsrun, Flux. Schedulers are last, since the others run inside their jobs.
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                           "PALS_LOCAL_RANKID", "JSM_NAMESPACE_LOCAL_RANK", "FLUX_TASK_LOCAL_ID"}) {
    if (const int index = number_in(variable, name); index >= 0) return LocalRank{index, name};
  }
  const int index = number_in(variable, "SLURM_LOCALID");
  if (index >= 0 && slurm_started_this_rank(variable)) return LocalRank{index, "SLURM_LOCALID"};
  return std::nullopt;
}

std::optional<LocalRank> launcher_local_rank() {
  return launcher_local_rank([](const char* name) { return std::getenv(name); });
}

bool started_by_launcher() {
  // A false yes costs a moment, and a false no would run every rank alone. So any sign counts.
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).rfind("PMIX_MCA_", 0) == 0) continue;  // A setting, which many sites always export.
    for (const char* start : {"PMI_", "PMIX_", "OMPI_COMM_WORLD_", "MV2_COMM_WORLD_", "MPIRUN_", "PALS_", "ALPS_APP_",
                              "JSM_", "FLUX_TASK_", "SLURM_STEP"}) {
      if (std::string_view(*entry).rfind(start, 0) == 0) return true;
    }
  }
  return false;
}

bool launched_on_many_ranks() {
  for (const char* name :
       {"OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE", "FLUX_JOB_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* size = std::getenv(name)) return std::atoi(size) > 1;
  }
  return false;
}

}  // namespace yoke
