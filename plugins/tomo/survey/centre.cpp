#include "survey/centre.hpp"

#include <cmath>

#include "survey/first_pair.hpp"
#include "survey/opposites.hpp"
#include "survey/sample.hpp"

namespace yoke::tomo {
namespace {

constexpr std::size_t most_rows_compared = 16;

/// The first pair's axis has no blur, and users' regression suites hold its digits. So it stands where the search
/// confirms it: roughly if the pair is clean, and closely if not.
bool confirms(const Axis& found, const PairAxis& pair) {
  return std::abs(pair.column - found.column) < (pair.correlation > 0.998 ? 0.3 : 0.1);
}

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

/// Takes off what all views of a row have in common: stripes, and the part of the sample that is round.
void keep_what_moves(std::vector<double>& front, std::vector<double>& back, std::size_t pixels) {
  std::vector<double> mean(pixels);
  const double share = static_cast<double>(pixels) / static_cast<double>(2 * front.size());
  for (std::size_t k = 0; k < front.size(); ++k) mean[k % pixels] += share * (front[k] + back[k]);
  for (std::size_t k = 0; k < front.size(); ++k) front[k] -= mean[k % pixels], back[k] -= mean[k % pixels];
}

/// The surest match says where the axis is, and the most exact one near it gives the digits.
Axis combine(const std::vector<Axis>& matches) {
  const Axis surest = *std::max_element(matches.begin(), matches.end(),
                                        [](const Axis& a, const Axis& b) { return a.confidence < b.confidence; });
  Axis best = surest;
  for (const Axis& match : matches) {
    if (match.error < best.error && std::abs(match.column - surest.column) < 1 + 4 * surest.error)
      best = {match.column, surest.confidence, match.error};
  }
  return best;
}

/// A view that is fitted over a wider turn has less noise, and lags behind what moves. So the turn widens only while
/// the axis is in doubt.
std::optional<Axis> search(const Scan& scan, const std::vector<int>& rows, const Calibration& calibration) {
  constexpr std::size_t pairs_round_a_turn = 8;
  // Within this turn no part of the sample moves by more than 3 pixels, and the lag is about 0.01 of one.
  const double narrowest = std::min(6.0 / scan.columns(), 2 * M_PI / 180);
  std::vector<Axis> matches;
  std::optional<Axis> best;
  for (const int widening : {1, 2, 4}) {
    const std::vector<OppositeViews> pairs = opposite_views(scan.radians, widening * narrowest, 16 * widening);
    std::vector<double> front, back;
    for (const OppositeViews& pair : pairs) {
      append_view(scan, pair.front, rows, calibration, front);
      append_view(scan, pair.back, rows, calibration, back);
    }
    const auto add_matches = [&] {
      for (const auto& [column, confidence, error] : find_mirrors(front, back, scan.columns()))
        matches.push_back({column, confidence, std::hypot(error, 0.01 * widening * widening)});
    };
    add_matches();
    if (pairs.size() >= pairs_round_a_turn) {
      keep_what_moves(front, back, calibration.dark.size());
      add_matches();
    }
    if (!matches.empty()) best = combine(matches);
    if (best && best->confidence > 0.5 && best->error < 0.05) break;
  }
  return best;
}

}  // namespace

Axis find_centre(const Scan& scan, const std::vector<int>& rows, const Value& options) {
  if (opposite_views(scan.radians, 0, 1).empty()) {
    options.fail("cannot find the rotation axis: no two projections are within 10 degrees of half a turn apart",
                 "Give its column as \"centre\". A \"centre-trial\" shows which is right.");
  }
  const std::vector<int> sample = spread_sample(rows, most_rows_compared);
  const Calibration calibration = scan.calibration(sample);
  const std::optional<Axis> found = search(scan, sample, calibration);
  const auto plain = first_pair_axis(scan, sample, calibration, found ? std::optional(found->column) : std::nullopt);
  if (found) return {plain && confirms(*found, *plain) ? plain->column : found->column, found->confidence};
  if (plain) return {plain->column, 0};
  options.fail("cannot find the rotation axis: in these rows, projections half a turn apart do not mirror each other",
               "Choose rows that cross the sample and check the angles, or give its column as \"centre\".");
}

}  // namespace yoke::tomo
