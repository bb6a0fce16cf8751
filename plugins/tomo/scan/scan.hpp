#pragma once

#include <string>
#include <vector>

#include "scan/frames.hpp"

namespace yoke::tomo {

/// What turns the counts of some detector rows into attenuation, laid out [row][column].
struct Calibration {
  std::vector<float> dark;
  std::vector<float> beam;  ///< The flat field less the dark one, or 0 at a dead pixel.
};

/// The flat or the dark field: frames to combine or, where there are none, one level for every pixel.
struct Field {
  Frames frames;
  float level = 0;
  bool by_median = false;  ///< Which an outlier in one frame does not move, as it does the mean.

  /// Laid out [row][column].
  std::vector<float> combined(const std::vector<int>& rows, int columns) const;
};

/// A scan, whatever files it came from.
struct Scan {
  Frames projections;
  std::vector<double> radians;  ///< One for each projection.
  Field flat;
  Field dark;
  std::vector<std::string> notes;  ///< What the log should say of it.
  std::vector<std::string> warnings;

  int rows() const { return projections.rows(); }
  int columns() const { return projections.columns(); }
  Calibration calibration(const std::vector<int>& rows) const;
  /// On the host, for a few projections. Laid out [projection][row][column].
  std::vector<double> attenuation(int first, int end, const std::vector<int>& rows,
                                  const Calibration& calibration) const;

  /// Takes a flag for each projection.
  void leave_out_projections(const std::vector<bool>& unwanted);
};

/// Removes the items whose flag is set.
template <class T>
void remove_flagged(std::vector<T>& items, const std::vector<bool>& flags) {
  std::size_t kept = 0;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (!flags[k]) items[kept++] = items[k];
  }
  items.resize(kept);
}

}  // namespace yoke::tomo
