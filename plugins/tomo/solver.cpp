#include "solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <yoke/format.hpp>

#include "centre.hpp"
#include "slice_writer.hpp"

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
  const int size = job_.geometry.size;
  std::vector<int> starts(ranks.size() + 1);
  for (int rank = 0; rank <= ranks.size() && ranks.is_root(); ++rank)
    starts[rank] = size * job_.geometry.band_start(rank, ranks.size());
  std::vector<int> counts(starts.size());
  std::adjacent_difference(starts.begin(), starts.end(), counts.begin());
  slice.resize(starts.back());
  MPI_Gatherv(band, job_.band_rows * size, MPI_FLOAT, slice.data(), &counts[1], starts.data(), MPI_FLOAT, 0,
              ranks.handle());
}

void TomoSolver::solve(Context& context) {
  using Clock = std::chrono::steady_clock;
  const std::size_t size = job_.geometry.size;
  std::optional<SliceWriter> writer;
  environment_.ranks.on_root([&] { writer.emplace(context, rows_, job_.geometry.size); });
  std::chrono::duration<double> reconstructing{};
  std::vector<float> slice;
  for (auto next = rows_.begin(); next != rows_.end();) {
    const std::vector<int> batch(next, next + std::min<std::ptrdiff_t>(job_.batch_rows, rows_.end() - next));
    const auto start = Clock::now();
    const std::vector<float> bands = reconstruction_->reconstruct(*scan_, batch);
    reconstructing += Clock::now() - start;
    if (next == rows_.begin()) reconstruction_->report(context);
    for (std::size_t row = 0; row < batch.size(); ++row, ++next) {
      gather_slice(bands.data() + row * job_.band_rows * size, slice);
      if (writer) writer->add(slice);
    }
    const auto done = static_cast<double>(next - rows_.begin());
    const double rate = done * static_cast<double>(size * size) * scan_->projections() / reconstructing.count();
    context.timing("updates-per-second", rate);
    context.progress(done / static_cast<double>(rows_.size()), fmt::format("slice {}", done),
                     format_si(rate, "updates/s"));
  }
  if (writer) writer->finish();
  context.result("centre", job_.geometry.centre);
}

}  // namespace yoke::tomo
