#include "solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <yoke/checksum.hpp>
#include <yoke/format.hpp>

#include "centre.hpp"

namespace yoke::tomo {
namespace {

constexpr std::size_t batch_bytes = std::size_t{1} << 30;

std::vector<int> read_rows(const Value& options, const Scan& scan) {
  const auto checked = [&](const Value& row) {
    if (row.integer() >= scan.rows())
      row.fail("there is no such row", fmt::format("The scan has rows 0 to {}.", scan.rows() - 1));
    return static_cast<int>(row.integer());
  };
  std::vector<int> rows;
  if (options.has("rows") && options["rows"].is_list()) {
    for (const Value& row : options["rows"].items()) rows.push_back(checked(row));
    return rows;
  }
  const int first = options.has("rows") ? checked(options["rows"]["first"]) : 0;
  const int last = options.has("rows") ? checked(options["rows"]["last"]) : scan.rows() - 1;
  if (last < first) options["rows"].fail("the last row comes before the first", "Swap them.");
  rows.resize(last - first + 1);
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

std::vector<double> read_radians(const Value& options, const Scan& scan) {
  std::vector<double> angles = scan.theta();
  const auto [least, most] = std::minmax_element(angles.begin(), angles.end());
  if (!options.has("angle-unit") && *most - *least < 4 * M_PI + 1) {
    options["data"].fail(
        fmt::format("theta runs from {:.4g} to {:.4g}, which is hardly a scan in degrees", *least, *most),
        "Say which it is:  angle-unit: radians  or  angle-unit: degrees");
  }
  if (options.has("angle-unit") && options["angle-unit"].text() == "radians") return angles;
  for (double& angle : angles) angle *= M_PI / 180;
  return angles;
}

double read_centre(const Value& options, const Scan& scan, const std::vector<double>& radians,
                   const std::vector<int>& rows) {
  if (options.has("centre")) {
    const double centre = options["centre"].number();
    if (centre >= 0 && centre <= scan.columns() - 1) return centre;
    options["centre"].fail("the axis is off the detector",
                           fmt::format("Give a column from 0 to {}.", scan.columns() - 1));
  }
  if (const auto found = find_centre(scan, radians, rows)) return *found;
  options.fail("cannot find the rotation axis: no two projections half a turn apart mirror each other",
               "Give its column as \"centre\", or choose rows that cross the sample.");
}

}  // namespace

TomoSolver::TomoSolver(const Value& options, const Environment& environment) : environment_(environment) {
  environment.ranks.together([&] { read_input(options); });
  const std::size_t fitting = std::max<std::size_t>(1, batch_bytes / (bytes_for(1) - bytes_for(0)));
  const double wanted = options.has("batch-rows") ? options["batch-rows"].number() : static_cast<double>(fitting);
  job_.batch_rows = static_cast<int>(environment.ranks.min(std::min(wanted, static_cast<double>(rows_.size()))));
}

void TomoSolver::read_input(const Value& options) {
  const Value data = options["data"];
  std::error_code ignored;
  if (!exists(data.path(), ignored)) {
    data.fail("there is no file " + data.path().string(), "Check the path: it is relative to the deck's folder.");
  }
  const Scan& scan = scan_.emplace(data.path());
  rows_ = read_rows(options, scan);
  const std::vector<float> beam = scan.calibration({rows_[rows_.size() / 2]}).beam;
  if (*std::max_element(beam.begin(), beam.end()) == 0) {
    data.fail(fmt::format("the flat field is nowhere brighter than the dark one in row {}", rows_[rows_.size() / 2]),
              "Check /exchange/data_white and data_dark, or choose rows that the beam reaches.");
  }
  const std::vector<double> radians = read_radians(options, scan);
  job_.geometry = {scan.columns(), read_centre(options, scan, radians, rows_), make_views(radians)};
  job_.filter = options["filter"].text();
  job_.share = read_share(options["share"]);
  const Communicator& ranks = environment_.ranks;
  job_.band_start = job_.geometry.band_start(ranks.rank(), ranks.size());
  job_.band_rows = job_.geometry.band_start(ranks.rank() + 1, ranks.size()) - job_.band_start;
}

std::string TomoSolver::description() const {
  return fmt::format("{0} slice(s) of {1} x {1} from {2} angles, {3} at a time; the axis is at column {4:.2f}",
                     rows_.size(), job_.geometry.size, scan_->projections(), job_.batch_rows, job_.geometry.centre);
}

std::size_t TomoSolver::bytes_for(std::size_t batch_rows) const {
  const std::size_t real = environment_.precision == Precision::Single ? sizeof(float) : sizeof(double);
  const std::size_t columns = job_.geometry.size;
  const std::size_t width = job_.geometry.filtered_columns();
  const std::size_t angles = job_.geometry.views.size();
  const std::size_t per_row =
      (angles + 2) * columns * sizeof(float) + (angles * (columns + width) + job_.band_rows * columns) * real;
  return batch_rows * per_row + (columns * width + 3 * angles) * real;
}

void TomoSolver::set_up(const Backend& backend) {
  reconstruction_ = make_reconstruction(job_, environment_.precision, backend);
}

void TomoSolver::gather_slice(const float* band, std::vector<float>& slice) const {
  const Communicator& ranks = environment_.ranks;
  slice.assign(band, band + std::size_t{1} * job_.band_rows * job_.geometry.size);
  if (!ranks.is_root()) return ranks.send(0, slice);
  std::vector<float> other;
  for (int rank = 1; rank < ranks.size(); ++rank) {
    ranks.receive(rank, other);
    slice.insert(slice.end(), other.begin(), other.end());
  }
}

void TomoSolver::solve(Context& context) {
  using Clock = std::chrono::steady_clock;
  const Communicator& ranks = environment_.ranks;
  const std::size_t size = job_.geometry.size;
  ranks.on_root([&] { writer_.emplace(context, rows_, job_.geometry.size, done_); });
  const std::size_t first = done_.count;
  std::chrono::duration<double> reconstructing{};
  std::vector<float> slice;
  while (done_.count < rows_.size()) {
    const int* next = &rows_[done_.count];
    const std::vector<int> batch(next, next + std::min<std::size_t>(job_.batch_rows, rows_.size() - done_.count));
    const auto start = Clock::now();
    const std::vector<float> bands = reconstruction_->reconstruct(*scan_, batch);
    reconstructing += Clock::now() - start;
    if (done_.count == first) reconstruction_->report(context);
    for (std::size_t row = 0; row < batch.size(); ++row, ++done_.count) {
      gather_slice(bands.data() + row * job_.band_rows * size, slice);
      ranks.on_root([&] { writer_->add(slice, done_); });
    }
    const auto done = static_cast<double>(done_.count);
    const double rate =
        static_cast<double>((done_.count - first) * size * size) * scan_->projections() / reconstructing.count();
    context.timing("updates-per-second", rate);
    context.progress(done / static_cast<double>(rows_.size()), fmt::format("slice {}", done),
                     format_si(rate, "updates/s"));
    if (done_.count < rows_.size()) context.offer_checkpoint(done);
  }
  ranks.on_root([&] { writer_->close(); });
  writer_.reset();
  context.result("min", done_.lowest);
  context.result("max", done_.highest);
  context.result("centre", job_.geometry.centre);
}

/// It samples the scan, since reading all of it would take as long as the run.
std::string TomoSolver::fingerprint() const {
  Checksum checksum;
  std::uint64_t place = 0;
  const auto add = [&](const auto& values) {
    for (const auto value : values) checksum.add(place++, value);
  };
  const std::vector<int> sampled = {rows_.front(), rows_[rows_.size() / 2], rows_.back()};
  const Calibration calibration = scan_->calibration(sampled);
  add(rows_);
  add(calibration.dark);
  add(calibration.beam);
  for (const int projection : {0, scan_->projections() / 2, scan_->projections() - 1})
    add(scan_->counts(projection, projection + 1, sampled));
  for (const View& view : job_.geometry.views) checksum.add(place++, static_cast<float>(view.cosine + 2 * view.sine));
  return fmt::format("{} slice(s) with the {} filter and the axis at {:.6f}, from rows with the checksum {}",
                     rows_.size(), job_.filter, job_.geometry.centre, checksum.total({}));
}

void TomoSolver::save(CheckpointWriter& checkpoint) {
  environment_.ranks.on_root([&] {
    if (writer_) writer_->sync();
  });
  checkpoint.put("tomo/done", {static_cast<double>(done_.count), done_.lowest, done_.highest});
}

void TomoSolver::restore(const CheckpointReader& checkpoint) {
  const std::vector<double> saved = checkpoint.numbers("tomo/done");
  done_ = {static_cast<std::size_t>(saved.at(0)), static_cast<float>(saved.at(1)), static_cast<float>(saved.at(2))};
}

}  // namespace yoke::tomo
