#include <algorithm>
#include <complex>
#include <yoke/element/basis.hpp>

namespace yoke::element {
namespace {

/// A tiny imaginary step in a coordinate gives the derivative, with no cancellation.
using Complex = std::complex<double>;
constexpr double imaginary_step = 1e-40;

/// One factor of the modes at a point, whose x and t are the same in every call. Many modes share each of its values,
/// so it keeps them.
class Factor {
 public:
  Complex operator()(int n, int alpha, Complex x, Complex t = 1) {
    const auto known = std::find_if(values_.begin(), values_.end(),
                                    [&](const Known& value) { return value.n == n && value.alpha == alpha; });
    if (known != values_.end()) return known->value;
    values_.push_back({n, alpha, scaled_jacobi(n, alpha, x, t)});
    return values_.back().value;
  }

 private:
  struct Known {
    int n;
    int alpha;
    Complex value;
  };
  std::vector<Known> values_;
};

Complex mode(Shape shape, const LatticeIndex& index, Complex x, Complex y, Complex z, std::array<Factor, 3>& factors) {
  const auto [i, j, k] = index;
  auto& [along_x, along_y, along_z] = factors;
  switch (shape) {
    case Shape::Triangle:
    case Shape::Prism:
      return along_x(i, 0, x + (1.0 + y) / 2.0, (1.0 - y) / 2.0) * along_y(j, 2 * i + 1, y) * along_z(k, 0, z);
    case Shape::Tetrahedron:
      return along_x(i, 0, 1.0 + x + (y + z) / 2.0, -(y + z) / 2.0) *
             along_y(j, 2 * i + 1, y + (1.0 + z) / 2.0, (1.0 - z) / 2.0) * along_z(k, 2 * (i + j + 1), z);
    case Shape::Pyramid: {
      const Complex width = (1.0 - z) / 2.0 + (z.real() == 1 ? 1e-20 : 0);
      Complex value = along_x(i, 0, x, width) * along_y(j, 0, y, width) * along_z(k, 2 * std::max(i, j) + 2, z);
      for (int count = 0; count < std::min(i, j); ++count) value /= width;
      return value;
    }
    default: return along_x(i, 0, x) * along_y(j, 0, y) * along_z(k, 0, z);
  }
}

}  // namespace

Matrix modes_at(Shape shape, int order, const std::vector<Point>& points, int axis) {
  const std::vector<LatticeIndex> indices = lattice(shape, order);
  Matrix values(static_cast<int>(points.size()), static_cast<int>(indices.size()));
  for (int row = 0; row < values.rows; ++row) {
    const auto coordinate = [&](int own) { return Complex(points[row][own], own == axis ? imaginary_step : 0); };
    std::array<Factor, 3> factors;
    for (int column = 0; column < values.columns; ++column) {
      const Complex value = mode(shape, indices[column], coordinate(0), coordinate(1), coordinate(2), factors);
      values(row, column) = axis < 0 ? value.real() : value.imag() / imaginary_step;
    }
  }
  return values;
}

std::vector<int> mode_degrees(Shape shape, int order) {
  std::vector<int> degrees;
  for (const auto& [i, j, k] : lattice(shape, order)) {
    const bool triangular = shape == Shape::Triangle || shape == Shape::Prism || shape == Shape::Tetrahedron;
    const int in_plane = triangular ? i + j : std::max(i, j);
    degrees.push_back(shape == Shape::Tetrahedron || shape == Shape::Pyramid ? in_plane + k : std::max(in_plane, k));
  }
  return degrees;
}

}  // namespace yoke::element
