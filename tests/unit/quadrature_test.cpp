#include <yoke/element/quadrature.hpp>

#include "support/support.hpp"

namespace yoke::test {
namespace {

using namespace element;

template <class Function>
double integral(const Rule& rule, const Function& f) {
  double sum = 0;
  for (std::size_t k = 0; k < rule.points.size(); ++k) sum += rule.weights[k] * f(rule.points[k]);
  return sum;
}

/// Over the unit simplex, x^i y^j z^k integrates to i! j! k! / (i + j + k + dim)!.
TEST(FineRule, IsExactToTwiceTheOrderPlusThree) {
  for (const Shape shape : {Shape::Triangle, Shape::Tetrahedron, Shape::Prism}) {
    for (int order = 1; order <= max_order; ++order) {
      const Rule rule = fine_rule(shape, order);
      const int degree = 2 * order + 3;
      for (const LatticeIndex& powers : lattice(shape, degree)) {
        const auto [i, j, k] = powers;
        const double along_z = shape == Shape::Tetrahedron ? std::tgamma(k + 1) / std::tgamma(i + j + k + 4)
                                                           : 1 / std::tgamma(i + j + 3) / (k + 1);
        const double exact = (1 << info(shape).dim) * std::tgamma(i + 1) * std::tgamma(j + 1) * along_z;
        const auto monomial = [&](const Point& at) {
          double product = 1;
          for (int axis = 0; axis < 3; ++axis) product *= std::pow((at[axis] + 1) / 2, powers[axis]);
          return product;
        };
        ASSERT_NEAR(integral(rule, monomial) / exact, 1, 1e-12) << info(shape).name << ' ' << i << ' ' << j << ' ' << k;
      }
    }
  }
}

TEST(FineRule, DoesNotDependOnWhichCornerComesFirst) {
  const auto rough = [](const Point& at) { return std::abs(at[0] + 0.4 * at[1] - 0.2 * at[2] + 0.3); };
  for (const Shape shape : {Shape::Triangle, Shape::Tetrahedron, Shape::Prism, Shape::Pyramid}) {
    const auto turned = [&](const Point& at) {
      const auto [x, y, z] = static_cast<const std::array<double, 3>&>(at);
      if (shape == Shape::Tetrahedron) return rough({{y, z, -2 - x - y - z}});
      return rough({{y, shape == Shape::Pyramid ? -x : -1 - x - y, z}});
    };
    for (int order = 1; order <= max_order; ++order) {
      const Rule rule = fine_rule(shape, order);
      EXPECT_NEAR(integral(rule, turned), integral(rule, rough), 1e-14) << info(shape).name << order;
    }
  }
}

}  // namespace
}  // namespace yoke::test
