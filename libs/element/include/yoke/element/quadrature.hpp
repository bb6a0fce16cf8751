#pragma once

#include <yoke/element/line.hpp>
#include <yoke/element/shape.hpp>

namespace yoke::element {

struct Rule {
  std::vector<Point> points;
  std::vector<double> weights;
};

/// A product of Gauss's rules, collapsed onto the shape. It is exact to degree 2 n - 1.
Rule gauss_rule(Shape shape, int n);

/// For a line, a quad or a hex. It is exact to degree 2 n - 3.
Rule lobatto_rule(Shape shape, int n);

/// Unless they are Lobatto's: Gauss-Legendre along a line, Williams-Shunn on a triangle, Shunn-Ham in a tetrahedron,
/// and layers of the first in a pyramid. Those of a face's shape look the same from either side.
std::vector<Point> solution_points(Shape shape, int order, PointSet set = PointSet::Gauss);

/// The rule for anti-aliasing. It is exact to degree 2 order + 3, and does not depend on how the corners are numbered.
Rule fine_rule(Shape shape, int order);

}  // namespace yoke::element
