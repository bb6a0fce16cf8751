#pragma once

#include <array>
#include <optional>
#include <string>

namespace yoke::flow {

/// In two dimensions z is 0.
struct Point : std::array<double, 3> {};

inline Point operator+(const Point& a, const Point& b) { return {{a[0] + b[0], a[1] + b[1], a[2] + b[2]}}; }
inline Point operator-(const Point& a, const Point& b) { return {{a[0] - b[0], a[1] - b[1], a[2] - b[2]}}; }
inline Point operator*(double scale, const Point& a) { return {{scale * a[0], scale * a[1], scale * a[2]}}; }
inline double inner(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
double length(const Point& a);
std::string format_point(const Point& point, int dim);

using Corners = std::array<Point, 8>;

/// The derivatives of an element's map at one point.
struct Jacobian {
  double determinant;
  std::array<Point, 3> areas;  ///< Entry d is the determinant times the gradient of reference coordinate d.
};

/// The multilinear map of a quad or a hex from the reference cube.
class ElementMap {
 public:
  ElementMap(const Corners& corners, int dim);

  Point position(const Point& reference) const;
  Jacobian jacobian(const Point& reference) const;
  /// Whether it is a parallelogram or a parallelepiped, to 1e-9 of its thinnest extent.
  bool is_affine() const;
  /// The reference coordinates of a point, if the element holds it.
  std::optional<Point> locate(const Point& point) const;

 private:
  int dim_;
  Corners terms_{};  ///< Term m multiplies the product of the reference coordinates whose bits are set in m.
};

/// The reference coordinates of a point of the tensor product of `nodes`.
Point tensor_point(const double* nodes, int count, int dim, int point);

}  // namespace yoke::flow
