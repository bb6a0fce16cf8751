#pragma once

#include <yoke/grid/grid.hpp>
#include <yoke/value.hpp>

namespace yoke::grid {

/// The cells that a picture shows: a 2D grid, or one layer of a 3D one.
class Plane {
 public:
  /// From the deck's `picture`.
  Plane(const Value& picture, const Box& box);

  int width() const { return pixels_[0]; }
  /// The field's value in each pixel's cell, or the magnitude of its components, row by row from the top. Collective.
  std::vector<double> pixels_of(const GridBase& grid, const Storage& field) const;

 private:
  Index axes_;  ///< To the right, up, and across.
  int layer_ = 0;
  std::array<int, 2> pixels_ = {};
};

}  // namespace yoke::grid
