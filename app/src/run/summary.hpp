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

  /// A restart at which the deck had been edited, or something had to begin anew.
  struct Restart {
    double time = 0;
    std::vector<std::string> changed;
    std::vector<std::string> notes;
    std::map<std::string, double> results_before;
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
  std::vector<std::string> warnings;
  std::vector<Restart> restarts;
  std::vector<std::string> files;
  std::string deck;                                    ///< As JSON. Empty in a summary that has none.
  std::map<std::string, std::string> input_checksums;  ///< Only a study takes the time to find them.
};

inline constexpr const char* summary_name = "summary.json";

void write_summary(const std::filesystem::path& folder, const Summary& summary);

/// All of a folder's summary but the solver, the backend and the devices. Throws InputError.
Summary read_summary(const std::filesystem::path& folder);

}  // namespace yoke
