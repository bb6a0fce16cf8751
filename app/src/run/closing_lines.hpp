#pragma once

#include "run/summary.hpp"

// What the log says at the end of a run.
namespace yoke {

/// Empty if there are too many to read.
std::vector<std::string> describe_results(const Summary& summary);
std::string describe_time_spent(const Summary& summary);
/// Of a series of numbered files it names only the last.
std::string describe_files(const std::filesystem::path& folder, const Summary& summary);

}  // namespace yoke
