#pragma once

#include <map>
#include <yoke/checkpoint.hpp>
#include <yoke/csv.hpp>

namespace yoke {

/// What grows through a run: CSV files, and series of numbered files. A checkpoint holds how far each had come, and a
/// restart goes back to that. One that a run leaves alone can still be taken up by a later one.
class Histories {
 public:
  /// Only rank 0's writes its rows.
  CsvWriter& open(const std::filesystem::path& path, const std::vector<std::string>& columns, bool is_root);
  std::vector<double>& series(const std::string& name);

  std::vector<std::filesystem::path> open_files() const;

  void save(CheckpointWriter& checkpoint) const;
  void restore(const CheckpointReader& checkpoint);

 private:
  std::map<std::filesystem::path, CsvWriter> open_;
  // Both by dataset.
  std::map<std::string, double> restored_bytes_;
  std::map<std::string, std::vector<double>> series_;
};

}  // namespace yoke
