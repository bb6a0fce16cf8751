#pragma once

#include <yoke/fr/scheme/discretisation.hpp>

namespace yoke::fr {

/// Some samples in one element.
struct Visit {
  int element;  ///< Within its block.
  int first_row;
  int count;
  std::int64_t first_sample;
};

/// Places on this rank at which a monitor looks at the solution. They are numbered as they are added.
struct SamplePoints {
  /// Reference points that many elements of a block may share.
  struct Pattern {
    int block;
    int first_row;
    TabulatedPoints geometry;
  };

  struct InBlock {
    std::vector<double> basis;  ///< As [row][solution point].
    std::vector<Visit> visits;
  };

  explicit SamplePoints(const Discretisation& own_scheme) : scheme(own_scheme), blocks(scheme.blocks.size()) {}

  Pattern add_pattern(int block, const std::vector<Point>& reference_points);
  /// The element counts among all of the rank's. Gives its first sample.
  std::int64_t visit(int element, const Pattern& pattern);
  std::int64_t size() const { return static_cast<std::int64_t>(positions.size()); }

  const Discretisation& scheme;
  std::vector<InBlock> blocks;
  std::vector<Point> positions;
};

}  // namespace yoke::fr
