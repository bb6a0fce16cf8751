#include "slice_writer.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <yoke/file.hpp>
#include <yoke/png.hpp>

namespace yoke::tomo {
namespace {

/// Black to white spans all but the outermost thousandths, so that a few bright pixels do not darken the rest.
std::vector<std::uint8_t> grey_levels(const std::vector<float>& slice) {
  std::vector<float> sorted = slice;
  const auto ranked = [&](std::size_t place) {
    std::nth_element(sorted.begin(), sorted.begin() + static_cast<std::ptrdiff_t>(place), sorted.end());
    return sorted[place];
  };
  const float black = ranked(slice.size() / 1000);
  const float range = ranked(slice.size() - 1 - slice.size() / 1000) - black;
  std::vector<std::uint8_t> levels(slice.size());
  std::transform(slice.begin(), slice.end(), levels.begin(), [&](float value) {
    return static_cast<std::uint8_t>(range > 0 ? std::lround(255 * std::clamp((value - black) / range, 0.0F, 1.0F))
                                               : 0);
  });
  return levels;
}

}  // namespace

SliceWriter::SliceWriter(Context& context, const std::vector<int>& rows, int size, const SlicesDone& done)
    : context_(context), path_(context.output_file("slices.h5")), count_(rows.size()), size_(size) {
  context.output_file("slice.png");
  if (done.count > 0) {
    reopen();
  } else {
    create(rows);
  }
}

void SliceWriter::reopen() {
  file_ = Hdf5Handle(H5Fopen(path_.c_str(), H5F_ACC_RDWR, H5P_DEFAULT));
  slices_ = Hdf5Handle(H5Dopen(*file_, "slices", H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(*Hdf5Handle(H5Dget_space(*slices_))) ==
      static_cast<hssize_t>(count_ * size_ * size_))
    return;
  throw InputError({path_.string()}, "the restart cannot write to the file that has the earlier slices",
                   "Put it back and check its permissions, or start anew with another --output.");
}

void SliceWriter::create(const std::vector<int>& rows) {
  file_ = Hdf5Handle(H5Fcreate(path_.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
  const std::array<hsize_t, 3> shape = {count_, size_, size_};
  const auto create = [&](const char* name, hid_t type, int rank) {
    const Hdf5Handle space(H5Screate_simple(rank, shape.data(), nullptr));
    return Hdf5Handle(H5Dcreate(*file_, name, type, *space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
  };
  slices_ = create("slices", H5T_IEEE_F32LE, 3);
  check(H5Dwrite(*create("rows", H5T_STD_I32LE, 1), H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, rows.data()) >= 0);
}

void SliceWriter::add(const std::vector<float>& slice, SlicesDone& done) {
  const std::array<hsize_t, 3> start = {done.count, 0, 0};
  const std::array<hsize_t, 3> shape = {1, size_, size_};
  const Hdf5Handle memory(H5Screate_simple(3, shape.data(), nullptr));
  const Hdf5Handle place(H5Dget_space(*slices_));
  H5Sselect_hyperslab(*place, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr);
  check(H5Dwrite(*slices_, H5T_NATIVE_FLOAT, *memory, *place, H5P_DEFAULT, slice.data()) >= 0);

  for (const float value : slice) {
    done.lowest = std::min(done.lowest, value);
    done.highest = std::max(done.highest, value);
  }
  if (done.count == count_ / 2)
    write_grey_png(context_.output_file("slice.png"), static_cast<int>(size_), grey_levels(slice));
}

void SliceWriter::sync() {
  check(H5Fflush(*file_, H5F_SCOPE_GLOBAL) >= 0);
  context_.output_file("slices.h5");
}

void SliceWriter::close() {
  sync();
  slices_ = {};
  check(H5Fclose(file_.release()) >= 0);
}

void SliceWriter::check(bool succeeded) const {
  if (!succeeded) throw write_error(path_, errno != 0 ? std::strerror(errno) : "HDF5 failed");
}

}  // namespace yoke::tomo
