#pragma once

#include <map>
#include <yoke/checkpoint.hpp>
#include <yoke/csv.hpp>

namespace yoke {

/// The CSV files that grow through a run. A checkpoint holds their lengths, and a restart cuts them back to those.
class Histories {
 public:
  /// Only rank 0's writes its rows.
  CsvWriter& open(const std::filesystem::path& path, const std::vector<std::string>& columns, bool is_root);

  /// Puts the rows so far on the disk. Collective.
  void save(CheckpointWriter& checkpoint, const Communicator& ranks) const;
  void restore(const CheckpointReader& checkpoint);

 private:
  std::map<std::filesystem::path, CsvWriter> open_;
  std::map<std::string, double> restored_bytes_;  ///< By dataset.
};

}  // namespace yoke
