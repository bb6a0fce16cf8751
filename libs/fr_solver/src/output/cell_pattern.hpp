#pragma once

#include <yoke/element/shape.hpp>
#include <yoke/field_series.hpp>

namespace yoke::fr {

using namespace element;

/// How VTK sees one element: as a Lagrange cell or, for a pyramid, as linear cells on the same lattice.
struct CellPattern {
  CellPattern(Shape shape, int order);
  /// Adds the cells of an element whose nodes start at this point.
  void append(std::int64_t first_point, VtkCells& cells) const;

  std::vector<Point> nodes;  ///< In the reference element.
  VtkCells own;              ///< Without points.
};

}  // namespace yoke::fr
