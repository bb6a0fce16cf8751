#pragma once

#include <string>

namespace yoke::test {

/// A file of the repository or of the build folder, by its path from the root.
std::string source_file(const std::string& path);
std::string built_file(const std::string& path);
std::string mpi_launcher();
/// See gpu_turn.hpp.
std::string gpu_lock_file();

bool is_sanitized();
bool flow_has_single_precision();

}  // namespace yoke::test
