#include "scan/scan.hpp"

#include <algorithm>
#include <cmath>
#include <yoke/on_threads.hpp>

#include "scan/detector_line.hpp"
#include "support/quantile.hpp"

namespace yoke::tomo {
namespace {

/// A pixel is dead if it sees less than this part of what its row's median pixel sees.
constexpr float dead_response = 0.02F;
constexpr std::size_t most_values_held = 1 << 24;

std::vector<float> mean_of(const Frames& frames, const std::vector<int>& rows) {
  std::vector<double> mean(rows.size() * frames.columns());
  const int at_once = static_cast<int>(std::clamp<std::size_t>(most_values_held / mean.size(), 1, frames.count()));
  for (int first = 0; first < frames.count(); first += at_once) {
    const std::vector<float> values = frames.read(first, std::min(first + at_once, frames.count()), rows);
    for (std::size_t start = 0; start < values.size(); start += mean.size()) {
      for (std::size_t pixel = 0; pixel < mean.size(); ++pixel)
        mean[pixel] += static_cast<double>(values[start + pixel]) / frames.count();
    }
  }
  return {mean.begin(), mean.end()};
}

/// Of two middle values it takes the lower, since an outlier is bright.
std::vector<float> median_of(const Frames& frames, const std::vector<int>& rows) {
  std::vector<float> median(rows.size() * frames.columns());
  const std::size_t at_once = std::max<std::size_t>(1, most_values_held / frames.count() / frames.columns());
  for (std::size_t first = 0; first < rows.size(); first += at_once) {
    const std::vector<int> part(&rows[first], &rows[first] + std::min(at_once, rows.size() - first));
    const std::vector<float> values = frames.read(0, frames.count(), part);
    const std::size_t pixels = part.size() * frames.columns();
    on_threads(static_cast<std::int64_t>(pixels), [&](std::int64_t pixel) {
      std::vector<float> seen;
      for (std::size_t at = pixel; at < values.size(); at += pixels) {
        if (std::isfinite(values[at])) seen.push_back(values[at]);
      }
      median[first * frames.columns() + pixel] = seen.empty() ? NAN : quantile(seen, std::nextafter(0.5, 0));
    });
  }
  return median;
}

}  // namespace

std::vector<float> Field::combined(const std::vector<int>& rows, int columns) const {
  if (frames.count() > 0) return by_median ? median_of(frames, rows) : mean_of(frames, rows);
  return std::vector<float>(rows.size() * columns, level);
}

Calibration Scan::calibration(const std::vector<int>& rows) const {
  const int width = columns();
  Calibration result{dark.combined(rows, width), flat.combined(rows, width)};
  std::transform(result.beam.begin(), result.beam.end(), result.dark.begin(), result.beam.begin(),
                 [](float lit, float unlit) { return std::isfinite(lit - unlit) ? std::max(lit - unlit, 0.0F) : 0; });
  for (auto row = result.beam.begin(); row != result.beam.end(); row += width) {
    const float least = dead_response * quantile(std::vector<float>(row, row + width), 0.5);
    std::replace_if(
        row, row + width, [&](float beam) { return beam < least; }, 0.0F);
  }
  return result;
}

std::vector<double> Scan::attenuation(int first, int end, const std::vector<int>& rows,
                                      const Calibration& calibration) const {
  const int width = columns();
  const std::vector<float> counts = projections.read(first, end, rows);
  std::vector<double> values(counts.size());
  on_threads(static_cast<std::int64_t>(counts.size() / width), [&](std::int64_t index) {
    const std::size_t in_frame = index % rows.size() * width;
    const DetectorLine line{&counts[index * width], &calibration.dark[in_frame], &calibration.beam[in_frame], width};
    for (int column = 0; column < width; ++column) values[index * width + column] = line.attenuation<double>(column);
  });
  return values;
}

void Scan::leave_out_projections(const std::vector<bool>& unwanted) {
  remove_flagged(projections.numbers, unwanted);
  remove_flagged(radians, unwanted);
}

}  // namespace yoke::tomo
