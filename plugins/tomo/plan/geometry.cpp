#include "plan/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace yoke::tomo {
namespace {

struct Gap {
  std::size_t from;
  std::size_t to;
  double angle;
};

/// Between neighbouring angles, when those a period apart count as the same.
std::vector<Gap> gaps_between(const std::vector<double>& radians, double period) {
  const std::size_t count = radians.size();
  std::vector<std::pair<double, std::size_t>> folded(count);
  for (std::size_t k = 0; k < count; ++k) folded[k] = {radians[k] - period * std::floor(radians[k] / period), k};
  std::sort(folded.begin(), folded.end());
  std::vector<Gap> gaps(count);
  for (std::size_t k = 0; k < count; ++k) {
    const auto& [next_angle, next] = folded[(k + 1) % count];
    gaps[k] = {folded[k].second, next, next_angle + (k + 1 == count ? period : 0) - folded[k].first};
  }
  return gaps;
}

/// A wider gap is a wedge that was never scanned.
double widest_gap(std::size_t count, double period) {
  return std::max(8 * period / static_cast<double>(count), 5 * M_PI / 180);
}

/// Of three or more projections at nearly one angle, as in a scan of many turns, the inner ones lie between gaps of
/// nothing. They take equal parts of what all have, so that each lowers the noise.
void share_among_repeats(const std::vector<Gap>& gaps, std::vector<View>& views) {
  const auto narrower = [](const Gap& a, const Gap& b) { return a.angle < b.angle; };
  const auto start = static_cast<std::size_t>(std::max_element(gaps.begin(), gaps.end(), narrower) - gaps.begin()) + 1;
  const auto gap = [&](std::size_t k) -> const Gap& { return gaps[(start + k) % gaps.size()]; };
  for (std::size_t first = 0, end = 0; first < gaps.size(); first = end) {
    const double nearly_nothing = 0.1 * gap(first + gaps.size() - 1).angle;
    double span = 0, weight = 0;
    for (; end < gaps.size() && (end == first || span < nearly_nothing); ++end) {
      weight += views[gap(end).from].weight;
      span += gap(end).angle;
    }
    const bool stands_apart = end - first > 2 && gap(end - 1).angle > 5 * nearly_nothing;
    for (std::size_t k = first; stands_apart && k < end; ++k)
      views[gap(k).from].weight = weight / static_cast<double>(end - first);
  }
}

}  // namespace

int Geometry::first_filtered_column(double centre) const { return static_cast<int>(std::floor(centre)) - size / 2 - 1; }

Window Geometry::band(int rank, int ranks) const {
  const int radius = size / 2;
  std::vector<double> pixels_above(region.height + 1);
  for (int row = 0; row < region.height; ++row) {
    const double y = radius - region.top - row;
    const double half = std::sqrt(std::max(0.0, 1.0 * radius * radius - y * y));
    const double inside =
        std::min<double>(region.left + region.width, radius + half) - std::max<double>(region.left, radius - half);
    pixels_above[row + 1] = pixels_above[row] + std::max(inside, 1.0);
  }
  const auto start = [&](int of) {
    const double share = of == ranks ? pixels_above.back() : pixels_above.back() * of / ranks;
    return static_cast<int>(std::lower_bound(pixels_above.begin(), pixels_above.end(), share) - pixels_above.begin());
  };
  return {region.top + start(rank), region.left, start(rank + 1) - start(rank), region.width};
}

std::vector<View> make_views(const std::vector<double>& radians, bool stitched) {
  const double period = stitched ? 2 * M_PI : M_PI;
  std::vector<View> views(radians.size());
  for (std::size_t k = 0; k < views.size(); ++k) views[k] = {std::cos(radians[k]), std::sin(radians[k]), 0};
  const std::vector<Gap> gaps = gaps_between(radians, period);
  for (const Gap& gap : gaps) {
    // The projections at the edges of a missing wedge do not make up for it.
    const double angle =
        gap.angle > widest_gap(views.size(), period) ? period / static_cast<double>(views.size()) : gap.angle;
    views[gap.from].weight += angle / (stitched ? 4 : 2);
    views[gap.to].weight += angle / (stitched ? 4 : 2);
  }
  share_among_repeats(gaps, views);
  return views;
}

bool is_full_turn(const std::vector<double>& radians) {
  const std::vector<Gap> gaps = gaps_between(radians, 2 * M_PI);
  return std::all_of(gaps.begin(), gaps.end(), [](const Gap& gap) { return gap.angle < M_PI / 6; });
}

}  // namespace yoke::tomo
