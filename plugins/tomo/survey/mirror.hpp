#pragma once

#include <optional>
#include <vector>

namespace yoke::tomo {

struct Axis {
  double column = 0;
  double confidence = 0;  ///< From 0 to 1: how well the two sides match, times how far that beats any other column.
  double score = 0;  ///< Grows with the match, and with the number of independent values that it rests on.
};

/// The column about which each line of `back` best mirrors that of `front`. It compares their slopes, which a change of
/// the beam does not move, at the blur where they match best. There is none if they match nowhere.
std::optional<Axis> find_mirror(const std::vector<double>& front, const std::vector<double>& back, int columns);

}  // namespace yoke::tomo
