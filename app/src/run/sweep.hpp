#pragma once

#include <optional>
#include <string>
#include <vector>

#include "run/summary.hpp"

namespace yoke {

/// A parameter study: a run for each combination of some keys' values.
class Sweep {
 public:
  struct Point {
    std::vector<std::string> values;       ///< As YAML, for each key. Empty where the deck's own holds.
    std::vector<std::string> assignments;  ///< As `--set` takes them.
    std::string name;                      ///< For its folder.
    std::optional<Summary> summary = {};   ///< Once it is known.
    bool is_asked_for = true;
  };

  /// From each `a.b=1,2,3`. The last key changes fastest. Throws InputError.
  explicit Sweep(const std::vector<std::string>& arguments);

  /// Whether this could be the text of a study's table.
  static bool is_table(const std::string& csv);
  /// Takes in the rows of an earlier table, which keep their order and come first.
  void add_earlier_rows(const std::string& csv);

  /// Asks for a run at another value of the first key, which must be the only one that is swept.
  const Point& add(const std::string& value);
  /// How far apart two runs are. Each key adds the share of its range by which numbers differ, and 1 if others do.
  double distance(const Point& from, const Point& to) const;

  std::vector<Point>& points() { return points_; }
  const std::vector<Point>& points() const { return points_; }
  /// The values, statuses, results and speeds of the points with a summary, in aligned columns or as CSV.
  std::string table() const;
  std::string csv() const;

 private:
  std::vector<std::vector<std::string>> cells(bool for_csv) const;

  std::vector<std::string> keys_;
  std::vector<Point> points_;
};

/// If the whole text is one.
std::optional<double> number_in(const std::string& text);

}  // namespace yoke
