#include "survey/survey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <numeric>
#include <yoke/on_threads.hpp>

#include "support/quantile.hpp"
#include "survey/sample.hpp"

namespace yoke::tomo {
namespace {

constexpr std::size_t rows_surveyed = 3;
// A frame saw no beam if it is this much darker than the bright ones. A sample may shade a projection.
constexpr double blank_flat = 0.1;
constexpr double blank_projection = 0.05;

/// The counts above the dark field that this fraction of a frame's pixels stay under.
double brightness(const float* counts, const std::vector<float>& dark, double fraction = 0.9) {
  std::vector<float> light(dark.size());
  for (std::size_t k = 0; k < light.size(); ++k)
    light[k] = std::isfinite(counts[k] - dark[k]) ? counts[k] - dark[k] : 0;
  return quantile(std::move(light), fraction);
}

/// Such as "3, 7 to 9".
std::string list_of(const std::vector<int>& numbers) {
  constexpr std::size_t most_shown = 20;
  std::vector<std::string> parts;
  for (const auto& [start, count] : runs_in(numbers)) {
    parts.push_back(count == 1 ? std::to_string(numbers[start])
                               : fmt::format("{} to {}", numbers[start], numbers[start + count - 1]));
    if (parts.size() > most_shown) {
      parts.back() = "and more";
      break;
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// Flags the frames that saw no beam, and reports them.
std::vector<bool> find_blanks(const Frames& frames, const char* kind, const std::vector<double>& brightnesses,
                              double least, Scan& scan) {
  std::vector<bool> blank(frames.count());
  std::vector<int> numbers;
  for (int k = 0; k < frames.count(); ++k) {
    blank[k] = least > 0 && brightnesses[k] < least;
    if (blank[k]) numbers.push_back(frames.numbers[k]);
  }
  if (!numbers.empty()) {
    scan.warnings.push_back(fmt::format("{} of the {} {} saw no beam, and are left out: frame(s) {} of {}",
                                        numbers.size(), frames.count(), kind, list_of(numbers), frames.stack->name));
  }
  return blank;
}

std::vector<double> measure_brightness(const Frames& frames, const std::vector<int>& rows,
                                       const std::vector<float>& dark, double fraction, const Communicator& ranks) {
  return measure_frames(ranks, frames.count(), 1, [&](int first, int end, double* numbers) {
    const std::vector<float> counts = frames.read(first, end, rows);
    on_threads(end - first, [&](std::int64_t k) { numbers[k] = brightness(&counts[k * dark.size()], dark, fraction); });
  });
}

void leave_out_blank_flats(Scan& scan, const std::vector<int>& rows, const std::vector<float>& dark,
                           const Communicator& ranks) {
  Frames& flats = scan.flat.frames;
  const std::vector<double> seen = measure_brightness(flats, rows, dark, 0.9, ranks);
  remove_flagged(flats.numbers, find_blanks(flats, "flat fields", seen, blank_flat * quantile(seen, 1), scan));
}

/// Without flats, the brightest pixels of a typical projection stand for the open beam. All rows of the detector are
/// sampled, so that a slice does not depend on which others are asked for.
void find_open_beam(Scan& scan, const Communicator& ranks) {
  std::vector<int> rows(scan.rows());
  std::iota(rows.begin(), rows.end(), 0);
  rows = spread_sample(rows, 8);
  Frames some = scan.projections;
  some.numbers = spread_sample(some.numbers, 32);
  std::vector<float> dark;
  ranks.together([&] { dark = scan.dark.combined(rows, scan.columns()); });
  const double light = quantile(measure_brightness(some, rows, dark, 0.98, ranks), 0.5);
  scan.flat.level = static_cast<float>(light) + quantile(dark, 0.5);
  scan.notes.push_back(fmt::format("There are no flats, so the open beam is taken as {:.6g} counts.", scan.flat.level));
}

}  // namespace

Edges survey(Scan& scan, const std::vector<int>& rows, const Value& options, const Communicator& ranks) {
  const std::vector<int> sample = spread_sample(rows, rows_surveyed);
  Calibration calibration;
  ranks.together([&] { calibration.dark = scan.dark.combined(sample, scan.columns()); });
  if (scan.flat.frames.count() > 0) leave_out_blank_flats(scan, sample, calibration.dark, ranks);
  if (options.has("flats") && options["flats"].text() == "none") find_open_beam(scan, ranks);
  ranks.together([&] {
    const int middle = rows[rows.size() / 2];
    if (quantile(scan.calibration({middle}).beam, 1) == 0) {
      options["data"].fail(fmt::format("the flat field is nowhere brighter than the dark one in row {}", middle),
                           "Check that the two are not swapped, or choose rows that the beam reaches.");
    }
    calibration = scan.calibration(sample);
  });

  constexpr int each = 5;
  const std::size_t pixels = calibration.dark.size();
  const std::vector<double> numbers =
      measure_frames(ranks, scan.projections.count(), each, [&](int first, int end, double* measured) {
        const std::vector<float> counts = scan.projections.read(first, end, sample);
        on_threads(end - first, [&](std::int64_t k) {
          const Profile profile = profile_of(&counts[k * pixels], calibration, scan.columns());
          const std::array<double, each> all = {brightness(&counts[k * pixels], calibration.dark), profile.left,
                                                profile.right, profile.mean, profile.peak};
          std::copy(all.begin(), all.end(), measured + k * each);
        });
      });
  std::vector<double> seen;
  std::vector<Profile> profiles;
  for (std::size_t at = 0; at < numbers.size(); at += each) {
    seen.push_back(numbers[at]);
    profiles.push_back({numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4]});
  }
  if (quantile(seen, 1) <= 0) {
    options["data"].fail(
        "no projection is brighter than the dark field",
        "Choose rows that the beam reaches. If this is a virtual data set, check that its source files are there.");
  }
  const std::vector<bool> blank =
      find_blanks(scan.projections, "projections", seen, blank_projection * quantile(seen, 0.99), scan);
  scan.leave_out_projections(blank);
  remove_flagged(profiles, blank);
  return judge_edges(profiles);
}

}  // namespace yoke::tomo
