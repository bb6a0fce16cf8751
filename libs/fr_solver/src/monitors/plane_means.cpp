#include "monitors/plane_means.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <yoke/element/quadrature.hpp>
#include <yoke/fr/sampling/locate.hpp>

namespace yoke::fr {
namespace {

/// Of the mesh's extent: heights this close are the same. Mesh files hold layers to about 1e-11.
constexpr double same_height = 1e-9;

/// Calls `take` with each element's block, its number, and the positions of its solution points.
template <class Take>
void for_each_element(const Discretisation& scheme, const Take& take) {
  for (const Block& block : scheme.blocks) {
    const TabulatedPoints points(block.shape, scheme.part.geometric_order, block.reference.points);
    std::vector<Point> positions(points.size());
    for (int element = block.first; element < block.first + block.count; ++element) {
      const ElementMap map = scheme.part.map(element);
      for (int point = 0; point < points.size(); ++point) positions[point] = map.position(points, point);
      take(block, element, points, positions);
    }
  }
}

std::vector<double> distinct(std::vector<double> heights, double tolerance) {
  std::sort(heights.begin(), heights.end());
  heights.erase(std::unique(heights.begin(), heights.end(), [&](double a, double b) { return b - a <= tolerance; }),
                heights.end());
  return heights;
}

/// The heights of all solution points, if every element has its points on order + 1 planes. Otherwise none.
std::vector<double> layer_heights(const Discretisation& scheme, int axis, double tolerance, const Communicator& ranks) {
  std::vector<double> own;
  bool is_layered = true;
  for_each_element(scheme, [&](const Block& block, int, const TabulatedPoints&, const std::vector<Point>& positions) {
    std::vector<double> heights(positions.size());
    std::transform(positions.begin(), positions.end(), heights.begin(), [&](const Point& at) { return at[axis]; });
    heights = distinct(std::move(heights), tolerance);
    is_layered = is_layered && static_cast<int>(heights.size()) == scheme.settings.order + 1 &&
                 (is_tensor_product(block.shape) || block.shape == Shape::Prism);
    if (is_layered) own.insert(own.end(), heights.begin(), heights.end());
  });
  if (ranks.min(is_layered ? 1 : 0) == 0) return {};
  own = distinct(std::move(own), tolerance);
  const Communicator::Run place = ranks.place(static_cast<std::int64_t>(own.size()));
  std::vector<double> all(place.total);
  std::copy(own.begin(), own.end(), all.begin() + place.first);
  ranks.sum(all);
  return distinct(std::move(all), tolerance);
}

/// The solution points along each axis of a cubic mesh that has as many.
int points_across(const Discretisation& scheme) {
  return static_cast<int>(std::lround(std::pow(scheme.solution_points(), 1.0 / scheme.settings.dim)));
}

/// Panels of Gauss's rule, with at least `count` points in all, between two coordinates.
std::vector<std::pair<double, double>> composite_rule(double lower, double upper, int count, int order) {
  const Rule gauss = gauss_rule(Shape::Line, order + 1);
  const int panels = (count + order) / (order + 1);
  std::vector<std::pair<double, double>> rule;
  for (int panel = 0; panel < panels; ++panel) {
    for (std::size_t k = 0; k < gauss.points.size(); ++k)
      rule.emplace_back(lower + (upper - lower) * (panel + (1 + gauss.points[k][0]) / 2) / panels, gauss.weights[k]);
  }
  return rule;
}

}  // namespace

std::vector<double> natural_heights(const Discretisation& scheme, int axis, const Communicator& ranks) {
  const BoundingBox extent = extent_of(scheme.part, ranks);
  const double tolerance = same_height * (extent.highest[axis] - extent.lowest[axis]);
  if (std::vector<double> layers = layer_heights(scheme, axis, tolerance, ranks); !layers.empty()) return layers;

  std::vector<double> own;
  for_each_element(scheme, [&](const Block&, int, const TabulatedPoints&, const std::vector<Point>& positions) {
    for (const Point& position : positions) own.push_back(position[axis]);
  });
  std::sort(own.begin(), own.end());
  const int count = points_across(scheme);
  std::vector<double> heights(count, extent.lowest[axis]);
  for (int halving = 1; halving <= 32; ++halving) {
    const double step = std::ldexp(extent.highest[axis] - extent.lowest[axis], -halving);
    std::vector<double> below(count);
    for (int k = 0; k < count; ++k)
      below[k] = static_cast<double>(std::lower_bound(own.begin(), own.end(), heights[k] + step) - own.begin());
    ranks.sum(below);
    for (int k = 0; k < count; ++k) heights[k] += below[k] < (k + 0.5) / count * scheme.solution_points() ? step : 0;
  }
  return distinct(std::move(heights), tolerance);
}

PlaneMeans::PlaneMeans(const Discretisation& scheme, int axis, std::vector<double> heights, const Communicator& ranks)
    : scheme_(&scheme), ranks_(ranks), heights_(std::move(heights)), areas_(heights_.size()) {
  const BoundingBox extent = extent_of(scheme.part, ranks);
  if (!cut_through_solution_points(axis, extent)) cut_by_quadrature(axis, extent);
  for (const Cut& cut : cuts_) areas_[cut.plane] += std::accumulate(cut.weights.begin(), cut.weights.end(), 0.0);
  ranks.sum(areas_);
}

/// In a layer, the points' shares of a plane are as their shares of the volume.
bool PlaneMeans::cut_through_solution_points(int axis, const BoundingBox& extent) {
  const double tolerance = same_height * (extent.highest[axis] - extent.lowest[axis]);
  const std::vector<double> layers = layer_heights(*scheme_, axis, tolerance, ranks_);
  if (!std::equal(layers.begin(), layers.end(), heights_.begin(), heights_.end(),
                  [&](double a, double b) { return std::abs(a - b) <= tolerance; }))
    return false;
  for_each_element(*scheme_, [&](const Block& block, int element, const TabulatedPoints& points,
                                 const std::vector<Point>& positions) {
    const ElementMap map = scheme_->part.map(element);
    std::map<std::size_t, std::vector<double>> rows;
    for (int point = 0; point < points.size(); ++point) {
      const auto above = std::upper_bound(layers.begin(), layers.end(), positions[point][axis] + tolerance / 2);
      std::vector<double>& row = rows.try_emplace(above - layers.begin() - 1, points.size()).first->second;
      row[point] = block.reference.weights[point] * map.jacobian(points, point).determinant;
    }
    for (auto& [plane, weights] : rows) cuts_.push_back({element, plane, std::move(weights)});
  });
  return true;
}

void PlaneMeans::cut_by_quadrature(int axis, const BoundingBox& extent) {
  const Partition& part = scheme_->part;
  const int order = scheme_->settings.order;
  const int first = axis == 0 ? 1 : 0;
  const int second = axis == 2 ? 1 : 2;
  const auto rule_along = [&](int along) {
    if (along == part.dim) return std::vector{std::pair{0.0, 1.0}};
    return composite_rule(extent.lowest[along], extent.highest[along], points_across(*scheme_), order);
  };
  const auto first_rule = rule_along(first);
  const auto second_rule = rule_along(second);
  const ElementSearch search(part);
  std::vector<std::map<int, Matrix>> weighted_modes(heights_.size());
#pragma omp parallel for schedule(dynamic)
  for (std::size_t plane = 0; plane < heights_.size(); ++plane) {
    // A point on a face would be counted by both of its ranks, so it is sought a little to one side, towards the
    // middle.
    Point aside{};
    for (int k = 0; k < part.dim; ++k) aside[k] = 1e-7 * std::sqrt(k + 2.0) * (extent.highest[k] - extent.lowest[k]);
    if (2 * heights_[plane] > extent.lowest[axis] + extent.highest[axis]) aside[axis] *= -1;
    Point point{};
    point[axis] = heights_[plane];
    for (const auto& [first_coordinate, first_weight] : first_rule) {
      for (const auto& [second_coordinate, second_weight] : second_rule) {
        point[first] = first_coordinate;
        point[second] = second_coordinate;
        std::optional<PlaceInMesh> place = search.find(point + aside);
        if (!place) continue;
        const Jacobian jacobian = part.map(place->element).jacobian(place->reference);
        for (int k = 0; k < part.dim; ++k)
          place->reference[k] -= inner(jacobian.areas[k], aside) / jacobian.determinant;
        const Matrix modes = modes_at(part.elements[place->element].shape, order, {place->reference});
        Matrix& sum = weighted_modes[plane].try_emplace(place->element, 1, modes.columns).first->second;
        for (int mode = 0; mode < modes.columns; ++mode) sum(0, mode) += first_weight * second_weight * modes(0, mode);
      }
    }
  }
  for (std::size_t plane = 0; plane < heights_.size(); ++plane) {
    for (const auto& [element, modes] : weighted_modes[plane])
      cuts_.push_back(
          {element, plane, (modes * scheme_->blocks[scheme_->block_of(element)].reference.basis.to_modes()).entries});
  }
}

std::vector<double> PlaneMeans::of(const BlockValues& values, int count) const {
  std::vector<double> means(heights_.size() * count);
  for (const Cut& cut : cuts_) {
    const int block = scheme_->block_of(cut.element);
    const double* own = &values[block][cut.weights.size() * count * (cut.element - scheme_->blocks[block].first)];
    for (int k = 0; k < count; ++k, own += cut.weights.size())
      means[cut.plane * count + k] +=
          std::inner_product(cut.weights.begin(), cut.weights.end(), own, 0.0) / areas_[cut.plane];
  }
  ranks_.sum(means);
  return means;
}

}  // namespace yoke::fr
