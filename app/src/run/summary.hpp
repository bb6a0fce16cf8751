#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "backend/placement.hpp"

namespace yoke {

/// The contents of summary.json.
struct Summary {
  struct Setting {
    std::string value;
    std::string why;
  };

  std::string status = "failed";
  std::string error;
  std::string solver;
  int ranks = 1;
  std::map<std::string, Setting> backend;
  std::vector<Placement> devices;
  std::map<std::string, double> timing;
  std::map<std::string, double> memory;
  std::map<std::string, double> results;  ///< A value that is not finite is written as null.
  std::vector<std::string> files;
};

inline constexpr const char* summary_name = "summary.json";

void write_summary(const std::filesystem::path& folder, const Summary& summary);

/// The status, error, ranks, timing, memory, results and files of a folder's summary. Throws InputError.
Summary read_summary(const std::filesystem::path& folder);

}  // namespace yoke
