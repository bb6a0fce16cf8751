#pragma once

#include <string>
#include <vector>
#include <yoke/value.hpp>

namespace yoke::tomo {

/// Angles as a file or the deck has them.
struct Angles {
  std::vector<double> values;
  std::string name;  ///< For messages.
  std::string unit;  ///< As the file spells it, in lower case.
};

/// The deck's `angles`: a range over that many projections, a list, or a text file with one on each line.
Angles read_angles(const Value& angles, int projections);

/// In the deck's `angle-unit`, or else the file's, or else degrees. Throws InputError if that is in doubt.
std::vector<double> to_radians(const Angles& angles, const Value& options, std::vector<std::string>& warnings);

}  // namespace yoke::tomo
