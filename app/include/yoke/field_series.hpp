#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>
#include <yoke/context.hpp>

namespace yoke {

/// A rank's cells, with VTK's types and numbering.
struct VtkCells {
  std::vector<double> points;  ///< As [point][x, y, z].
  std::vector<std::int64_t> connectivity;
  std::vector<std::int64_t> starts;  ///< Of each cell in `connectivity`.
  std::vector<std::uint8_t> types;
};

struct PointArray {
  std::string name;
  int components = 1;
};

/// A time series for ParaView: NAME-000000.vtkhdf and so on, listed in NAME.vtkhdf.series. A file is copied off the
/// device and written while the solver goes on, and gets its name once it is whole. Every call is collective.
class FieldSeries {
 public:
  FieldSeries(std::string name, VtkCells cells, const std::vector<PointArray>& arrays, Precision precision,
              const Communicator& ranks);
  ~FieldSeries();

  /// Claims the names of its files now, so that a clash is found before the run begins. It may be left out.
  void claim(Context& context);
  /// `produce` queues the kernels that make the values, and gives where they will be, on the device or the host: as
  /// [array][point][component] in the series' precision. They must stay there until the next `write` or `finish`.
  void write(Context& context, double time, const std::function<const void*()>& produce);
  /// Names the last file, if every rank has written its part.
  void poll();
  /// Waits for the last file.
  void finish();

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace yoke
