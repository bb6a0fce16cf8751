#include "scan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <yoke/error.hpp>
#include <yoke/format.hpp>

namespace yoke::tomo {
namespace {

constexpr hsize_t most_columns = 32768;
constexpr hsize_t most_of_any_extent = 1 << 20;
/// A pixel is dead if it sees less than this part of what its row's median pixel sees.
constexpr float dead_response = 0.02F;

/// HDF5 reads what was never written as zeros, so a file of a few kilobytes can have any shape.
bool is_hollow(hid_t data, double bytes) {
  constexpr double always_allowed = 1 << 30;
  constexpr double most_compression = 10'000;
  // A virtual data set is stored in other files.
  return bytes > always_allowed && H5Pget_layout(*Hdf5Handle(H5Dget_create_plist(data))) != H5D_VIRTUAL &&
         bytes > most_compression * static_cast<double>(H5Dget_storage_size(data));
}

}  // namespace

Scan::Scan(const std::filesystem::path& path) : path_(path.string()) {
  H5Eset_auto(H5E_DEFAULT, nullptr, nullptr);
  file_ = Hdf5Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT));
  if (!file_.valid())
    fail("cannot open this as an HDF5 file", "Check that it is a whole, readable Data Exchange file.");
  counts_ = open("/exchange/data", 3);
  if (counts_.shape[2] > most_columns) {
    fail(fmt::format("the detector has {} columns, and the limit is {}", counts_.shape[2], most_columns),
         "Bin the scan.");
  }
  flats_ = open_field("/exchange/data_white");
  if (H5Lexists(*file_, "/exchange/data_dark", H5P_DEFAULT) > 0) darks_ = open_field("/exchange/data_dark");

  const DataSet theta = open("/exchange/theta", 1);
  if (theta.shape[0] != counts_.shape[0]) {
    fail(fmt::format("there are {} angles for {} projections", theta.shape[0], counts_.shape[0]),
         "/exchange/data must be ordered by angle, row and column.");
  }
  theta_.resize(theta.shape[0]);
  if (H5Dread(*theta.handle, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, theta_.data()) < 0) fail_to_read(theta);
  if (!std::all_of(theta_.begin(), theta_.end(), [](double angle) { return std::isfinite(angle); })) {
    fail("an angle in /exchange/theta is not finite", "Correct it, or remove that projection.");
  }
}

Scan::DataSet Scan::open(const std::string& name, int rank) const {
  DataSet data{name, Hdf5Handle(H5Dopen(*file_, name.c_str(), H5P_DEFAULT)), {}};
  if (!data.handle.valid()) {
    fail("there is no data set " + name, "A scan needs /exchange/data, /exchange/data_white and /exchange/theta.");
  }
  const Hdf5Handle space(H5Dget_space(*data.handle));
  data.shape.resize(std::max(0, H5Sget_simple_extent_ndims(*space)));
  H5Sget_simple_extent_dims(*space, data.shape.data(), nullptr);
  const auto is_odd = [](hsize_t extent) { return extent == 0 || extent > most_of_any_extent; };
  if (static_cast<int>(data.shape.size()) != rank || std::any_of(data.shape.begin(), data.shape.end(), is_odd)) {
    fail(fmt::format("{} has the shape [{}]", name, fmt::join(data.shape, ", ")),
         fmt::format("It needs {} dimension(s), each of 1 to {}.", rank, most_of_any_extent));
  }
  const double bytes = static_cast<double>(H5Sget_simple_extent_npoints(*space)) *
                       static_cast<double>(H5Tget_size(*Hdf5Handle(H5Dget_type(*data.handle))));
  if (is_hollow(*data.handle, bytes)) {
    fail(fmt::format("{} has the shape [{}], which is {}, and the file holds next to none of it", name,
                     fmt::join(data.shape, ", "), format_bytes(bytes)),
         "The scan was cut short, or never written: write it again.");
  }
  return data;
}

Scan::DataSet Scan::open_field(const std::string& name) const {
  DataSet field = open(name, 3);
  if (field.shape[1] != counts_.shape[1] || field.shape[2] != counts_.shape[2]) {
    fail(fmt::format("the frames of {} are {} x {}, and the projections {} x {}", name, field.shape[1], field.shape[2],
                     rows(), columns()),
         "Crop and bin them alike.");
  }
  return field;
}

std::vector<float> Scan::read(const DataSet& frames, int first, int end, const std::vector<int>& rows) const {
  using Extent = std::array<hsize_t, 3>;
  const Extent shape = {static_cast<hsize_t>(end - first), rows.size(), frames.shape[2]};
  std::vector<float> values(shape[0] * shape[1] * shape[2]);
  const Hdf5Handle memory(H5Screate_simple(3, shape.data(), nullptr));
  const Hdf5Handle file(H5Dget_space(*frames.handle));
  // Neighbouring rows are read together, so that a compressed frame is unpacked once for all of them.
  for (std::size_t from = 0, to = 1; from < rows.size(); from = to++) {
    while (to < rows.size() && rows[to] == rows[to - 1] + 1) ++to;
    const Extent block = {shape[0], to - from, shape[2]};
    const Extent in_file = {static_cast<hsize_t>(first), static_cast<hsize_t>(rows[from]), 0};
    const Extent in_memory = {0, from, 0};
    H5Sselect_hyperslab(*file, H5S_SELECT_SET, in_file.data(), nullptr, block.data(), nullptr);
    H5Sselect_hyperslab(*memory, H5S_SELECT_SET, in_memory.data(), nullptr, block.data(), nullptr);
    if (H5Dread(*frames.handle, H5T_NATIVE_FLOAT, *memory, *file, H5P_DEFAULT, values.data()) < 0) fail_to_read(frames);
  }
  return values;
}

std::vector<float> Scan::mean_frame(const DataSet& frames, const std::vector<int>& rows) const {
  std::vector<double> mean(rows.size() * columns());
  const int count = frames.handle.valid() ? static_cast<int>(frames.shape[0]) : 0;
  for (int frame = 0; frame < count; ++frame) {
    const std::vector<float> values = read(frames, frame, frame + 1, rows);
    for (std::size_t pixel = 0; pixel < mean.size(); ++pixel) mean[pixel] += static_cast<double>(values[pixel]) / count;
  }
  return {mean.begin(), mean.end()};
}

Calibration Scan::calibration(const std::vector<int>& rows) const {
  Calibration result{mean_frame(darks_, rows), mean_frame(flats_, rows)};
  std::transform(result.beam.begin(), result.beam.end(), result.dark.begin(), result.beam.begin(),
                 [](float flat, float dark) { return std::isfinite(flat - dark) ? std::max(flat - dark, 0.0F) : 0; });
  for (auto row = result.beam.begin(); row != result.beam.end(); row += columns()) {
    std::vector<float> sorted(row, row + columns());
    std::nth_element(sorted.begin(), sorted.begin() + columns() / 2, sorted.end());
    std::replace_if(
        row, row + columns(), [&](float beam) { return beam < dead_response * sorted[columns() / 2]; }, 0.0F);
  }
  return result;
}

void Scan::fail(const std::string& problem, const std::string& remedy) const {
  throw InputError({path_}, problem, remedy);
}

void Scan::fail_to_read(const DataSet& data) const {
  fail("cannot read " + data.name + " as numbers",
       "The file is damaged, or is compressed with a filter that HDF5_PLUGIN_PATH does not lead to.");
}

}  // namespace yoke::tomo
