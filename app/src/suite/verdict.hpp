#pragma once

#include <filesystem>
#include <string>
#include <yoke/error.hpp>

namespace yoke {

/// How one deck of a regression suite came out.
struct Verdict {
  std::filesystem::path deck;
  ExitStatus status = ExitStatus::Done;
  std::string details;  ///< A line for each miss, or the run's error.
  std::string log;
  double seconds = 0;
};

}  // namespace yoke
