#pragma once

#include <string>
#include <vector>

#include "run/summary.hpp"

namespace yoke {

/// A parameter study: a run for each combination of some keys' values.
class Sweep {
 public:
  struct Point {
    std::vector<std::string> values;       ///< As YAML, for each key.
    std::vector<std::string> assignments;  ///< As `--set` takes them.
    std::string name;                      ///< For its folder.
    Summary summary = {};
  };

  /// From each `a.b=1,2,3`. The last key changes fastest. Throws InputError.
  explicit Sweep(const std::vector<std::string>& arguments);

  std::vector<Point>& points() { return points_; }
  /// The values, statuses, results and speeds of the first `count` points, in aligned columns or as CSV.
  std::string table(std::size_t count) const;
  std::string csv(std::size_t count) const;

 private:
  std::vector<std::vector<std::string>> cells(std::size_t count, bool for_csv) const;

  std::vector<std::string> keys_;
  std::vector<Point> points_;
};

}  // namespace yoke
