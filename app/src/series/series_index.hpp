#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace yoke {

/// ParaView's list of a series' files and times, in JSON. An entry is added in place, so its cost does not grow with
/// the list.
class SeriesIndex {
 public:
  /// Makes the file list these times, all but the last of which it may have already. Throws RunError.
  void update(const std::filesystem::path& path, const std::vector<double>& times,
              const std::function<std::string(std::size_t)>& file_name);

 private:
  std::size_t entries_ = 0;
  std::uint64_t end_of_entries_ = 0;
};

}  // namespace yoke
