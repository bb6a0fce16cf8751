#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>
#include <yoke/hdf5.hpp>

namespace yoke {

struct DatasetPlan {
  std::string name;
  hid_t type;
  std::vector<hsize_t> shape;  ///< Empty for a scalar.
};

struct AttributePlan {
  std::string owner;
  std::string name;
  std::variant<std::string, std::vector<std::int64_t>, std::vector<double>> value;
};

/// Makes a file whose datasets are contiguous and not yet written, and gives the byte at which each starts. The disk
/// has then promised the room, so a full one is met here, on one rank. Throws RunError, and leaves no file.
std::vector<std::uint64_t> lay_out_hdf5(const std::filesystem::path& path, const std::vector<DatasetPlan>& datasets,
                                        const std::vector<AttributePlan>& attributes);

}  // namespace yoke
