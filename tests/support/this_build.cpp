#include "support/this_build.hpp"

#include "test_paths.hpp"

namespace yoke::test {

std::string source_file(const std::string& path) { return YOKE_SOURCE_DIR "/" + path; }
std::string built_file(const std::string& path) { return YOKE_BINARY_DIR "/" + path; }
std::string mpi_launcher() { return YOKE_MPIEXEC; }
std::string gpu_lock_file() { return YOKE_GPU_LOCK; }

bool is_sanitized() { return YOKE_SANITIZE == 1; }
bool flow_has_single_precision() { return YOKE_FLOW_HAS_SINGLE; }

}  // namespace yoke::test
