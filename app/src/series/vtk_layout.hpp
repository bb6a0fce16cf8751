#pragma once

#include <yoke/field_series.hpp>
#include <yoke/hdf5_layout.hpp>

namespace yoke {

/// The datasets of a VTKHDF file, and where this rank's bytes go in them. The constructors are collective.
class VtkLayout {
 public:
  struct Part {
    std::size_t dataset;
    std::size_t offset;
    std::size_t bytes;
    const void* geometry;  ///< Null for the next of the values.
  };

  VtkLayout(VtkCells cells, const std::vector<PointArray>& arrays, Precision precision, const Communicator& ranks);
  VtkLayout(const VtkImage& image, const std::vector<PointArray>& arrays, Precision precision);
  VtkLayout(const VtkLayout&) = delete;

  std::vector<DatasetPlan> datasets;
  std::vector<AttributePlan> attributes = {{"VTKHDF", "Version", std::vector<std::int64_t>{1, 0}}};
  std::vector<Part> parts;
  std::size_t value_count = 0;

 private:
  Communicator::Run add(const std::string& name, hid_t type, std::size_t rows, hsize_t width, const void* geometry,
                        const Communicator& ranks);

  VtkCells cells_;
  std::vector<float> single_points_;
  std::vector<std::int64_t> counts_;
};

}  // namespace yoke
