#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace yoke {

/// A table of numbers that grows by rows. Each row reaches the file at once, with digits that read back exactly.
class CsvWriter {
 public:
  CsvWriter(std::filesystem::path path, const std::vector<std::string>& columns);
  void write_row(const std::vector<double>& values);

 private:
  void write_line(const std::string& line);

  std::filesystem::path path_;
  std::ofstream file_;
};

}  // namespace yoke
