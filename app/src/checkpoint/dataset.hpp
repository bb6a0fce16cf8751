#pragma once

#include <string>
#include <vector>
#include <yoke/checksum.hpp>
#include <yoke/hdf5.hpp>

namespace yoke {

/// A dataset of an open checkpoint, as rows of bytes. A text is one row.
class StoredRows {
 public:
  StoredRows(hid_t file, const std::string& name);

  bool exists() const { return dataset_.valid(); }
  hid_t id() const { return *dataset_; }
  hid_t type() const { return *type_; }
  hsize_t rows() const { return shape_[0]; }
  hsize_t width() const { return shape_[1]; }
  std::size_t row_bytes() const { return width() * H5Tget_size(type()); }
  /// As many as are worth reading or writing at once.
  hsize_t rows_in_a_batch() const { return 1 + (hsize_t{1} << 23) / (row_bytes() + 1); }

  /// Both give whether they could.
  bool read(hsize_t first, hsize_t count, hid_t memory_type, void* data) const;
  bool write(hsize_t first, hsize_t count, hid_t memory_type, const void* data) const;

 private:
  /// In memory, and in the file.
  std::pair<Hdf5Handle, Hdf5Handle> select(hsize_t first, hsize_t count) const;

  Hdf5Handle dataset_;
  Hdf5Handle type_;
  hsize_t shape_[2] = {1, 1};
};

/// Of `count` values of an HDF5 type, which follow `first` others. A text counts byte by byte.
Checksum checksum_of(hid_t type, const void* data, std::size_t first, std::size_t count);

}  // namespace yoke
