#include "geometry.hpp"

#include <algorithm>
#include <cmath>

namespace yoke::tomo {
namespace {

/// Ramachandran and Lakshminarayanan (1971).
double ramp(double n) { return n == 0 ? 0.25 : std::fmod(n, 2) == 0 ? 0 : -1 / (M_PI * M_PI * n * n); }
/// Shepp and Logan (1974).
double shepp_logan(double n) { return 2 / (M_PI * M_PI * (1 - 4 * n * n)); }
/// Hann's window in frequency is this mean of three in space.
double hann(double n) { return (ramp(n - 1) + 2 * ramp(n) + ramp(n + 1)) / 4; }

}  // namespace

int Geometry::first_filtered_column() const { return static_cast<int>(std::floor(centre)) - size / 2 - 1; }

int Geometry::band_start(int rank, int ranks) const {
  const auto area_above = [&](int row) {
    const double y = 2.0 * row / size - 1;
    return 0.5 + (y * std::sqrt(1 - y * y) + std::asin(y)) / M_PI;
  };
  int row = 0;
  while (rank > 0 && row < size && (rank == ranks || area_above(row) * ranks < rank)) ++row;
  return row;
}

std::vector<View> make_views(const std::vector<double>& radians) {
  const std::size_t count = radians.size();
  std::vector<View> views(count);
  std::vector<std::pair<double, std::size_t>> folded(count);
  for (std::size_t k = 0; k < count; ++k) {
    views[k] = {std::cos(radians[k]), std::sin(radians[k]), 0};
    folded[k] = {radians[k] - M_PI * std::floor(radians[k] / M_PI), k};
  }
  std::sort(folded.begin(), folded.end());
  // A wedge that was never scanned is not made up by the projections at its edges.
  const double widest_gap = std::max(8 * M_PI / static_cast<double>(count), 5 * M_PI / 180);
  for (std::size_t k = 0; k < count; ++k) {
    const auto& [next_angle, next] = folded[(k + 1) % count];
    const double gap = next_angle + (k + 1 == count ? M_PI : 0) - folded[k].first;
    const double half = (gap > widest_gap ? M_PI / static_cast<double>(count) : gap) / 2;
    views[folded[k].second].weight += half;
    views[next].weight += half;
  }
  return views;
}

std::vector<double> filter_matrix(const std::string& filter, const Geometry& geometry) {
  const auto response = filter == "ramp" ? ramp : filter == "hann" ? hann : shepp_logan;
  const int width = geometry.filtered_columns();
  std::vector<double> taps(width + geometry.size);
  for (int k = 0; k < width + geometry.size; ++k)
    taps[k] = response(geometry.first_filtered_column() + k - geometry.size);
  std::vector<double> matrix;
  matrix.reserve(static_cast<std::size_t>(geometry.size) * width);
  for (int column = 0; column < geometry.size; ++column) {
    const auto first = taps.begin() + geometry.size - column;
    matrix.insert(matrix.end(), first, first + width);
  }
  return matrix;
}

}  // namespace yoke::tomo
