#pragma once

#include <exception>

#include "commands.hpp"
#include "run/run.hpp"

// What the commands that start ranks have in common.
namespace yoke::cli {

std::filesystem::path output_path(const Arguments& arguments);
EarlierRun earlier_run(const Arguments& arguments);

/// Each prints the first error of any rank, once, and gives every rank the same status. Collective.
ExitStatus agree_on(const Runtime& runtime, const std::exception_ptr& error);
ExitStatus run_to_end(Run& job, const Runtime& runtime, Console& console);

ExitStatus run_sweep(const Arguments& arguments);

}  // namespace yoke::cli
