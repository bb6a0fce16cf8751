#include "plan/gridding.hpp"

#include <algorithm>
#include <cmath>

namespace yoke::tomo {

std::vector<double> window_table() {
  constexpr double sharpness = 2.3 * 2 * window_radius;
  constexpr int steps = static_cast<int>(window_radius * window_steps_per_cell);
  std::vector<double> table(steps + 2);
  for (int k = 0; k < steps; ++k) table[k] = std::exp(sharpness * (std::sqrt(1 - std::pow(1.0 * k / steps, 2)) - 1));
  return table;
}

std::vector<double> deapodisation(int radius, int grid_length) {
  const std::vector<double> window = window_table();
  std::vector<double> factors(radius + 1);
  for (int x = 0; x <= radius; ++x) {
    const double phase_step = 2 * M_PI * x / grid_length / window_steps_per_cell;
    double transform = -window[0];
    for (std::size_t k = 0; k < window.size(); ++k)
      transform += 2 * window[k] * std::cos(phase_step * static_cast<double>(k));
    factors[x] = window_steps_per_cell / transform;
  }
  return factors;
}

Spokes sort_spokes(const std::vector<View>& views) {
  Spokes spokes;
  for (const View& view : views) {
    const int sense = view.sine > 0 || (view.sine == 0 && view.cosine > 0) ? 1 : -1;
    spokes.sorted.push_back({sense * view.cosine, sense * view.sine, static_cast<int>(spokes.sorted.size()), sense});
  }
  const auto angle_of = [](const Spoke<double>& spoke) { return std::atan2(spoke.sine, spoke.cosine); };
  std::sort(spokes.sorted.begin(), spokes.sorted.end(), [&](const auto& a, const auto& b) {
    return std::pair(angle_of(a), a.projection) < std::pair(angle_of(b), b.projection);
  });
  const std::size_t sectors = 4 * views.size();
  for (std::size_t sector = 0, first = 0; sector < sectors; ++sector) {
    const double start = M_PI * static_cast<double>(sector) / static_cast<double>(sectors);
    while (first < views.size() && angle_of(spokes.sorted[first]) < start) ++first;
    spokes.first_in_sector.push_back(static_cast<int>(first));
  }
  return spokes;
}

}  // namespace yoke::tomo
