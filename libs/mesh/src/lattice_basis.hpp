#pragma once

#include <yoke/element/basis.hpp>

namespace yoke::mesh {

using namespace element;

/// The Lagrange basis of a geometric order, on the nodes of `lattice`.
const NodalBasis& geometric_basis(Shape shape, int order);

struct ValueAndSlopes {
  Point value;
  std::array<Point, 3> slopes;  ///< Along each reference axis.
};

/// Interpolates what is given at those nodes to one point, several times faster than a tabulation of it.
ValueAndSlopes interpolate_lattice(Shape shape, int order, const Point* at_nodes, const Point& reference);

}  // namespace yoke::mesh
