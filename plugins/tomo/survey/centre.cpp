#include "survey/centre.hpp"

#include <cmath>

#include "survey/first_pair.hpp"
#include "survey/opposites.hpp"
#include "survey/sample.hpp"

namespace yoke::tomo {
namespace {

constexpr std::size_t most_rows_compared = 16;
/// Where the first pair of projections agrees this well with all the others, its axis stands. A released checkpoint
/// holds that axis to six digits, and goes on only with the same.
constexpr double agreement = 0.15;

void append_view(const Scan& scan, const Blend& blend, const std::vector<int>& rows, const Calibration& calibration,
                 std::vector<double>& lines) {
  const std::size_t start = lines.size();
  lines.resize(start + calibration.dark.size());
  for (std::size_t k = 0; k < blend.projections.size(); ++k) {
    const std::vector<double> values =
        scan.attenuation(blend.projections[k], blend.projections[k] + 1, rows, calibration);
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel)
      lines[start + pixel] += blend.weights[k] * values[pixel];
  }
}

/// Fits over a wider turn have less noise and more blur, so they are tried while the match is in doubt.
std::optional<Axis> search(const Scan& scan, const std::vector<int>& rows, const Calibration& calibration) {
  constexpr double degree = M_PI / 180, beyond_doubt = 0.75;
  // Within the first, no part of the sample moves by more than 3 pixels.
  const double narrowest = std::min(6.0 / scan.columns(), 2 * degree);
  std::optional<Axis> best;
  for (const double window : {narrowest, 4 * narrowest, std::min(16 * narrowest, 12 * degree)}) {
    std::vector<double> front, back;
    for (const OppositeViews& pair : opposite_views(scan.radians, window)) {
      append_view(scan, pair.front, rows, calibration, front);
      append_view(scan, pair.back, rows, calibration, back);
    }
    const std::optional<Axis> found = find_mirror(front, back, scan.columns());
    if (found && (!best || found->score > best->score)) best = found;
    if (best && best->confidence > beyond_doubt) break;
  }
  return best;
}

}  // namespace

Axis find_centre(const Scan& scan, const std::vector<int>& rows, const Value& options) {
  if (opposite_views(scan.radians, 0).empty()) {
    options.fail("cannot find the rotation axis: no two projections are within 10 degrees of half a turn apart",
                 "Give its column as \"centre\". A \"centre-trial\" shows which is right.");
  }
  const std::vector<int> sample = spread_sample(rows, most_rows_compared);
  const Calibration calibration = scan.calibration(sample);
  const std::optional<Axis> found = search(scan, sample, calibration);
  const auto plain = first_pair_axis(scan, sample, calibration, found ? std::optional(found->column) : std::nullopt);
  if (found) return plain && std::abs(*plain - found->column) < agreement ? Axis{*plain, found->confidence} : *found;
  if (plain) return {*plain, 0};
  options.fail("cannot find the rotation axis: in these rows, projections half a turn apart do not mirror each other",
               "Choose rows that cross the sample and check the angles, or give its column as \"centre\".");
}

}  // namespace yoke::tomo
