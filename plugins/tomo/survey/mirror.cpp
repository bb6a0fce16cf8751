#include "survey/mirror.hpp"

#include <algorithm>
#include <cmath>

#include "support/host_fft.hpp"
#include "support/in_parallel.hpp"

namespace yoke::tomo {
namespace {

constexpr int least_overlap = 4;
constexpr double least_correlation = 0.25;

/// Lines of equal width, that leave out `margin` columns at each side of the detector.
struct Slopes {
  std::vector<double> values;
  int margin;
  int width;
};

/// A median of three takes out single faulty pixels, which would mirror themselves.
std::vector<double> without_spikes(const std::vector<double>& lines, int columns) {
  std::vector<double> smooth = lines;
  for (std::size_t at = 0; at < lines.size(); at += columns) {
    for (std::size_t k = at + 1; k + 1 < at + columns; ++k)
      smooth[k] = std::clamp(lines[k], std::min(lines[k - 1], lines[k + 1]), std::max(lines[k - 1], lines[k + 1]));
  }
  return smooth;
}

/// The derivative, blurred by a Gaussian.
Slopes slopes_of(const std::vector<double>& lines, int columns, double blur, double sign) {
  const int margin = static_cast<int>(std::ceil(2.6 * blur));
  const int width = std::max(0, columns - 2 * margin);
  std::vector<double> slopes(lines.size() / columns * width);
  in_parallel(static_cast<std::int64_t>(lines.size() / columns), [&](std::int64_t line) {
    const double* const values = &lines[line * columns];
    for (int away = 1; away <= margin; ++away) {
      const double tap = sign * away * std::exp(-away * away / (2 * blur * blur));
      for (int k = 0; k < width; ++k)
        slopes[line * width + k] += tap * (values[margin + k + away] - values[margin + k - away]);
    }
  });
  return {slopes, margin, width};
}

/// For each s, the sum of a[k] b[s - k] over all lines.
std::vector<double> convolution(const Slopes& a, const Slopes& b) {
  const int length = fast_fft_length(2 * a.width);
  const std::size_t lines = a.values.size() / a.width;
  // The square of the transform of a + i b is that of a*a - b*b + 2i a*b.
  std::vector<std::complex<double>> spectra(lines * length);
  for (std::size_t k = 0; k < a.values.size(); ++k)
    spectra[k / a.width * length + k % a.width] = {a.values[k], b.values[k]};
  host_fft(spectra.data(), static_cast<std::int64_t>(lines), 1, length, Direction::Forward);
  std::vector<std::complex<double>> sum(length);
  for (std::size_t k = 0; k < spectra.size(); ++k) sum[k % length] += spectra[k] * spectra[k];
  host_fft(sum.data(), 1, 1, length, Direction::Backward);
  std::vector<double> products(2 * a.width - 1);
  for (std::size_t s = 0; s < products.size(); ++s) products[s] = sum[s].imag() / (2 * length);
  return products;
}

int overlap_at(int s, int width) { return width - std::abs(s - (width - 1)); }

/// For each s, the squared difference of a[k] and b[s - k] over their squares, with each line's means taken off:
/// 0 for a perfect match, and about 1 for none.
std::vector<double> mismatches(const Slopes& a, const Slopes& b) {
  const int width = a.width;
  const std::vector<double> products = convolution(a, b);
  std::vector<double> squares(products.size()), mean_products(products.size());
  std::vector<double> sum_a(width + 1), sum_b(width + 1), sum_squares(width + 1);
  for (std::size_t at = 0; at < a.values.size(); at += width) {
    for (int k = 0; k < width; ++k) {
      const double x = a.values[at + k], y = b.values[at + k];
      sum_a[k + 1] = sum_a[k] + x, sum_b[k + 1] = sum_b[k] + y, sum_squares[k + 1] = sum_squares[k] + x * x + y * y;
    }
    for (int s = 0; s < 2 * width - 1; ++s) {
      const int first = std::max(0, s - width + 1), count = overlap_at(s, width), end = first + count;
      const double x = sum_a[end] - sum_a[first], y = sum_b[end] - sum_b[first];
      squares[s] += sum_squares[end] - sum_squares[first] - (x * x + y * y) / count;
      mean_products[s] += x * y / count;
    }
  }
  std::vector<double> result(products.size(), 1);
  // Without a floor, clean air would match air.
  const double floor = 1e-3 * squares[width - 1] / width;
  for (int s = 0; s < 2 * width - 1 && floor > 0; ++s)
    result[s] = std::max(1e-12, 1 - 2 * (products[s] - mean_products[s]) / (squares[s] + floor * overlap_at(s, width)));
  return result;
}

Axis best_match(const Slopes& a, const Slopes& b, double blur) {
  if (a.width < 2 * least_overlap) return {};
  const std::vector<double> mismatch = mismatches(a, b);
  const int last = static_cast<int>(mismatch.size()) - least_overlap;
  const auto score = [&](int s) { return -std::log(mismatch[s]) * std::sqrt(overlap_at(s, a.width) / blur); };
  std::vector<int> dips;
  for (int s = least_overlap; s < last; ++s) {
    if (mismatch[s] < mismatch[s - 1] && mismatch[s] <= mismatch[s + 1]) dips.push_back(s);
  }
  std::sort(dips.begin(), dips.end(), [&](int s, int t) { return score(s) > score(t); });
  if (dips.empty() || 1 - mismatch[dips[0]] < least_correlation) return {};

  const double* const best = &mismatch[dips[0]];
  const double vertex = (best[-1] - best[1]) / (2 * (best[-1] - 2 * best[0] + best[1]));
  const double rival = dips.size() > 1 ? std::max(0.0, score(dips[1])) : 0;
  return {a.margin + (dips[0] + vertex) / 2, (1 - *best) * (1 - rival / score(dips[0])), score(dips[0])};
}

}  // namespace

std::optional<Axis> find_mirror(const std::vector<double>& front, const std::vector<double>& back, int columns) {
  const std::vector<double> smooth_front = without_spikes(front, columns), smooth_back = without_spikes(back, columns);
  Axis best;
  for (const double blur : {0.75, 1.5, 3.0, 6.0, 12.0}) {
    const Axis match =
        best_match(slopes_of(smooth_front, columns, blur, 1), slopes_of(smooth_back, columns, blur, -1), blur);
    if (match.score > best.score) best = match;
  }
  return best.score > 0 ? std::optional(best) : std::nullopt;
}

}  // namespace yoke::tomo
