#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include <yoke/hdf5.hpp>

namespace yoke::tomo {

/// What turns the counts of some detector rows into attenuation, laid out [row][column].
struct Calibration {
  std::vector<float> dark;
  std::vector<float> beam;  ///< The flat field less the dark one, or 0 at a dead pixel.
};

/// A Data Exchange file. Counts of any numeric type are read as floats. Throws InputError.
class Scan {
 public:
  explicit Scan(const std::filesystem::path& path);

  int projections() const { return static_cast<int>(theta_.size()); }
  int rows() const { return static_cast<int>(counts_.shape[1]); }
  int columns() const { return static_cast<int>(counts_.shape[2]); }
  const std::vector<double>& theta() const { return theta_; }

  /// Laid out [projection][row][column].
  std::vector<float> counts(int first, int end, const std::vector<int>& rows) const {
    return read(counts_, first, end, rows);
  }
  Calibration calibration(const std::vector<int>& rows) const;

 private:
  struct DataSet {
    std::string name;
    Hdf5Handle handle;
    std::vector<hsize_t> shape;
  };

  DataSet open(const std::string& name, int rank) const;
  DataSet open_field(const std::string& name) const;
  std::vector<float> read(const DataSet& frames, int first, int end, const std::vector<int>& rows) const;
  std::vector<float> mean_frame(const DataSet& frames, const std::vector<int>& rows) const;
  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;
  [[noreturn]] void fail_to_read(const DataSet& data) const;

  std::string path_;
  Hdf5Handle file_;
  DataSet counts_;
  DataSet flats_;
  DataSet darks_;
  std::vector<double> theta_;
};

}  // namespace yoke::tomo
