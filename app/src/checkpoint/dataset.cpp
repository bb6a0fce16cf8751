#include "checkpoint/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yoke {
namespace {

template <class Word>
Checksum checksum_of_words(const void* data, std::size_t first, std::size_t count) {
  Checksum checksum;
  for (std::size_t k = 0; k < count; ++k) {
    Word word = 0;
    std::memcpy(&word, static_cast<const char*>(data) + k * sizeof(Word), sizeof(Word));
    checksum.add(first + k, word);
  }
  return checksum;
}

}  // namespace

std::string Checksum::total(const Communicator& ranks) const {
  std::uint64_t sum = sum_;
  if (ranks.size() > 1) MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_UINT64_T, MPI_SUM, ranks.handle());
  return fmt::format("{:016x}", sum);
}

Checksum checksum_of(hid_t type, const void* data, std::size_t first, std::size_t count) {
  const std::size_t bytes = H5Tget_size(type);
  if (H5Tget_class(type) != H5T_STRING && bytes == 8) return checksum_of_words<std::uint64_t>(data, first, count);
  if (H5Tget_class(type) != H5T_STRING && bytes == 4) return checksum_of_words<std::uint32_t>(data, first, count);
  return checksum_of_words<std::uint8_t>(data, first * bytes, count * bytes);
}

StoredRows::StoredRows(hid_t file, const std::string& name)
    : dataset_(H5Dopen2(file, name.c_str(), H5P_DEFAULT)), type_(H5Dget_type(*dataset_)) {
  const Hdf5Handle space(H5Dget_space(*dataset_));
  if (H5Sget_simple_extent_ndims(*space) <= 2) H5Sget_simple_extent_dims(*space, shape_, nullptr);
}

std::pair<Hdf5Handle, Hdf5Handle> StoredRows::select(hsize_t first, hsize_t count) const {
  const hsize_t start[] = {first, 0};
  const hsize_t extent[] = {count, width()};
  Hdf5Handle in_file(H5Dget_space(id()));
  const int dimensions = H5Sget_simple_extent_ndims(*in_file);
  if (dimensions == 1 || dimensions == 2)
    H5Sselect_hyperslab(*in_file, H5S_SELECT_SET, start, nullptr, extent, nullptr);
  return {Hdf5Handle(H5Screate_simple(dimensions == 2 ? 2 : 1, extent, nullptr)), std::move(in_file)};
}

bool StoredRows::read(hsize_t first, hsize_t count, hid_t memory_type, void* data) const {
  const auto [in_memory, in_file] = select(first, count);
  return count == 0 || H5Dread(id(), memory_type, *in_memory, *in_file, H5P_DEFAULT, data) >= 0;
}

bool StoredRows::write(hsize_t first, hsize_t count, hid_t memory_type, const void* data) const {
  // Through MPI-IO, HDF5 1.10 refuses 2 GiB or more at once.
  for (hsize_t done = 0; done < count; done += rows_in_a_batch()) {
    const auto [in_memory, in_file] = select(first + done, std::min(rows_in_a_batch(), count - done));
    const char* batch = static_cast<const char*>(data) + done * width() * H5Tget_size(memory_type);
    if (H5Dwrite(id(), memory_type, *in_memory, *in_file, H5P_DEFAULT, batch) < 0) return false;
  }
  return true;
}

}  // namespace yoke
