#pragma once

#include <string>
#include <vector>

namespace yoke::tomo {

inline constexpr int most_columns = 32768;
inline constexpr int most_of_any_extent = 1 << 20;

/// Images of one size, as a file or a series of files stores them: pages of lines of columns.
class Stack {
 public:
  virtual ~Stack() = default;

  /// Fills `values`, laid out [page][line][column]. Both lists must ascend. Throws InputError.
  virtual void read(const std::vector<int>& pages, const std::vector<int>& lines, float* values) const = 0;

  std::string file;
  std::string name;  ///< For messages, such as "/exchange/data".
  int pages = 0;
  int lines = 0;
  int columns = 0;
  /// The size of a block that is unpacked as a whole.
  int pages_packed_together = 1;
  int lines_packed_together = 1;
};

/// Consecutive numbers, from `list[start]` on.
struct Run {
  std::size_t start;
  std::size_t count;
};

inline std::vector<Run> runs_in(const std::vector<int>& list) {
  std::vector<Run> runs;
  for (std::size_t k = 0; k < list.size(); ++k) {
    if (k == 0 || list[k] != list[k - 1] + 1) runs.push_back({k, 0});
    ++runs.back().count;
  }
  return runs;
}

}  // namespace yoke::tomo
