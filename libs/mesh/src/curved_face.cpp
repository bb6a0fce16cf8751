#include "curved_face.hpp"

#include "lattice_basis.hpp"

namespace yoke::mesh {
namespace {

using Place = std::array<double, 2>;

/// Replaces a polynomial's values at order + 1 equal steps from -1 to 1 with the coefficients of its powers, by way of
/// Newton's divided differences.
void to_powers(Point* values, int order, std::ptrdiff_t stride) {
  const auto at = [&](int k) -> Point& { return values[k * stride]; };
  for (int level = 1; level <= order; ++level) {
    for (int k = order; k >= level; --k) at(k) = order / (2.0 * level) * (at(k) - at(k - 1));
  }
  for (int level = order - 1; level >= 0; --level) {
    for (int k = level; k < order; ++k) at(k) = at(k) - (2.0 * level / order - 1) * at(k + 1);
  }
}

/// A position with its first and second derivatives.
struct Jet {
  Point x, s, t, ss, st, tt;
};

/// By Horner's rule along s, and then along t.
Jet evaluate(const CurvedFace& face, const Point* coefficients, const Place& at) {
  Jet jet{};
  for (int j = face.shape == Shape::Line ? 0 : face.order; j >= 0; --j) {
    const Point* row = coefficients + face.first + std::ptrdiff_t{j} * (face.order + 1);
    Point x = row[face.order], s{}, ss{};
    for (int i = face.order - 1; i >= 0; --i) {
      ss = at[0] * ss + 2.0 * s;
      s = at[0] * s + x;
      x = at[0] * x + row[i];
    }
    jet = {at[1] * jet.x + x,   at[1] * jet.s + s,      at[1] * jet.t + jet.x,
           at[1] * jet.ss + ss, at[1] * jet.st + jet.s, at[1] * jet.tt + 2.0 * jet.t};
  }
  return jet;
}

/// The squared distance falls by 2 g.step - step.H.step, to second order.
struct Model {
  Place g;
  double ss, st, tt;  ///< H.

  /// Beyond a hollow wall's centre of curvature the Hessian is not positive, and Gauss-Newton's part of it serves.
  Model(const Jet& jet, const Point& miss, bool is_line)
      : g{inner(miss, jet.s), inner(miss, jet.t)},
        ss(inner(jet.s, jet.s)),
        st(inner(jet.s, jet.t)),
        tt(is_line ? 1 : inner(jet.t, jet.t)) {
    const double a = ss - inner(miss, jet.ss), b = st - inner(miss, jet.st), c = tt - inner(miss, jet.tt);
    if (a > 0 && a * c > b * b) std::tie(ss, st, tt) = std::tuple(a, b, c);
  }

  double product(const Place& u, const Place& v) const {
    return u[0] * (ss * v[0] + st * v[1]) + u[1] * (st * v[0] + tt * v[1]);
  }
  double fall(const Place& step) const { return 2 * (g[0] * step[0] + g[1] * step[1]) - product(step, step); }

  /// The step with the greatest fall that stays on the face.
  Place best_step(Shape shape, const Place& from) const {
    const double inverse = 1 / (ss * tt - st * st);
    Place best = {(tt * g[0] - st * g[1]) * inverse, (ss * g[1] - st * g[0]) * inverse};
    const double s = from[0] + best[0], t = from[1] + best[1];
    if (shape == Shape::Line) return {std::clamp(s, -1.0, 1.0) - from[0], 0};
    // It is on an edge that the free step crosses.
    const bool is_quad = shape == Shape::Quad;
    double most = -HUGE_VAL;
    const auto try_edge = [&](const Place& middle, const Place& half) {
      const Place to_middle = {middle[0] - from[0], middle[1] - from[1]};
      const double along =
          std::clamp((g[0] * half[0] + g[1] * half[1] - product(to_middle, half)) / product(half, half), -1.0, 1.0);
      const Place step = {to_middle[0] + along * half[0], to_middle[1] + along * half[1]};
      if (fall(step) > most) std::tie(most, best) = std::pair(fall(step), step);
    };
    if (s < -1 || (is_quad && s > 1)) try_edge({std::copysign(1.0, s), 0}, {0, 1});
    if (t < -1 || (is_quad && t > 1)) try_edge({0, std::copysign(1.0, t)}, {1, 0});
    if (!is_quad && s + t > 0) try_edge({0, 0}, {1, -1});
    return best;
  }
};

/// The face's nodes, in the order of its shape's lattice.
std::vector<Point> nodes_of(const Partition& part, int element, int face, int order) {
  const ShapeInfo& shape = info(part.elements[element].shape);
  const ElementMap map = part.map(element);
  std::vector<Point> nodes = lattice_points(shape.faces[face].shape, order);
  for (Point& node : nodes) node = map.position(shape.on_face(face, node));
  return nodes;
}

/// It holds a lattice four times as fine as the nodes, and a twentieth more for what lies between those points.
OrientedBox box_around(const CurvedFace& face, const Point* coefficients) {
  const int steps = face.order == 1 ? 1 : 4 * face.order;
  std::vector<Point> samples;
  for (int j = 0; j <= (face.shape == Shape::Line ? 0 : steps); ++j) {
    for (int i = 0; i <= steps - (face.shape == Shape::Triangle ? j : 0); ++i)
      samples.push_back(evaluate(face, coefficients, {2.0 * i / steps - 1, 2.0 * j / steps - 1}).x);
  }
  const Jet middle = evaluate(face, coefficients, face.middle());
  const Point normal = unit(cross(middle.s, face.shape == Shape::Line ? Point{{0, 0, 1}} : middle.t));
  const Point& longer = length(middle.s) >= length(middle.t) ? middle.s : middle.t;
  OrientedBox box = OrientedBox::around(samples, OrientedBox::axes_from(longer, normal));
  if (face.order > 1) box.half_sides = 1.05 * box.half_sides;
  return box;
}

}  // namespace

CurvedFace CurvedFace::of(const Partition& part, int element, int face, std::vector<Point>& coefficients) {
  const Shape shape = info(part.elements[element].shape).faces[face].shape;
  const int order = part.map(element).has_offsets() ? part.geometric_order : 1;
  CurvedFace curved{{}, static_cast<std::int64_t>(coefficients.size()), order, shape};
  const std::vector<Point> nodes = nodes_of(part, element, face, order);
  // A triangle's polynomial goes on over the whole square.
  const int rows = shape == Shape::Line ? 1 : order + 1;
  for (int k = 0; k < rows * (order + 1); ++k) {
    const int i = k % (order + 1), j = k / (order + 1);
    const Point place = {{2.0 * i / order - 1, 2.0 * j / order - 1, 0}};
    coefficients.push_back(interpolate_lattice(shape, order, nodes.data(), place).value);
  }
  Point* own = &coefficients[curved.first];
  for (std::ptrdiff_t j = 0; j < rows; ++j) to_powers(own + j * (order + 1), order, 1);
  for (int i = 0; i <= order && rows > 1; ++i) to_powers(own + i, order, order + 1);
  curved.box = box_around(curved, coefficients.data());
  return curved;
}

/// By Newton's method. A step that does not come nearer is halved.
double CurvedFace::squared_distance_to(const Point& point, const Point* coefficients, Place& foot) const {
  constexpr int max_steps = 40;
  double square = HUGE_VAL;
  Place step{};
  for (int steps = 0; steps < max_steps; ++steps) {
    const Place trial = {foot[0] + step[0], foot[1] + step[1]};
    const Jet jet = evaluate(*this, coefficients, trial);
    const Point miss = point - jet.x;
    if (inner(miss, miss) >= square) {
      step = {step[0] / 2, step[1] / 2};
      continue;
    }
    square = inner(miss, miss);
    foot = trial;
    const Model model(jet, miss, shape == Shape::Line);
    step = model.best_step(shape, foot);
    // What the model leaves out is then of the order of this step's cube.
    const double fall = model.fall(step);
    if (!(fall > 1e-7 * square + 1e-26 * model.ss)) return fall > 0 ? std::max(square - fall, 0.0) : square;
  }
  return square;
}

}  // namespace yoke::mesh
