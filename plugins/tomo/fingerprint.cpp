#include "fingerprint.hpp"

#include <fmt/format.h>

#include <yoke/checksum.hpp>

namespace yoke::tomo {
namespace {

std::string checksum_of(const Scan& scan, const Job& job) {
  Checksum checksum;
  std::uint64_t place = 0;
  const auto add = [&](const auto& values) {
    for (const auto value : values) checksum.add(place++, value);
  };
  std::vector<int> rows;
  rows.reserve(job.tasks.size());
  for (const Task& task : job.tasks) rows.push_back(task.row * job.steps.bin);
  const std::vector<int> sampled = {rows.front(), rows[rows.size() / 2], rows.back()};
  const Calibration calibration = scan.calibration(sampled);
  add(rows);
  add(calibration.dark);
  add(calibration.beam);
  const int count = scan.projections.count();
  for (const int projection : {0, count / 2, count - 1})
    add(scan.projections.read(projection, projection + 1, sampled));
  for (const View& view : job.geometry.views) checksum.add(place++, static_cast<float>(view.cosine + 2 * view.sine));
  return fmt::format("{}", checksum.total({}));
}

}  // namespace

std::string fingerprint_of(const Scan& scan, const Job& job, bool as_tiff) {
  std::string text =
      fmt::format("{} slice(s) with the {} filter and the axis at {:.6f}, from rows with the checksum {}",
                  job.tasks.size(), job.filter, job.unbinned(job.tasks[0].centre), checksum_of(scan, job));
  // What is off adds nothing, so a new step leaves earlier checkpoints valid.
  const auto add = [&](bool is_on, const std::string& words) { text += is_on ? ", " + words : ""; };
  const Steps& steps = job.steps;
  const Window& region = job.geometry.region;
  add(job.is_trial, fmt::format("a trial up to {:.6f}", job.unbinned(job.tasks.back().centre)));
  add(steps.outlier_threshold > 0, fmt::format("outliers above {}", steps.outlier_threshold));
  add(steps.air.left + steps.air.right > 0, fmt::format("{} and {} columns of air", steps.air.left, steps.air.right));
  add(steps.bin > 1, fmt::format("binned by {}", steps.bin));
  add(steps.paganin_length > 0, fmt::format("Paganin's filter over {:.6g} pixels", steps.paganin_length));
  add(steps.ring_window > 0, fmt::format("a ring window of {}", steps.ring_window));
  add(steps.padding > 0, fmt::format("{} columns of padding", steps.padding));
  add(job.geometry.stitched, "stitched");
  add(region.height < job.geometry.size || region.width < job.geometry.size,
      fmt::format("{} x {} pixels from ({}, {})", region.height, region.width, region.top, region.left));
  add(job.method == Method::Fourier, "by the Fourier method");
  add(job.method == Method::None, "left as sinograms");
  add(as_tiff, "written as TIFF");
  return text;
}

}  // namespace yoke::tomo
