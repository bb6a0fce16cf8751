#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace yoke::tomo {

/// Whether a path is a folder, a pattern such as `scan_*.tif`, or a TIFF file.
bool names_tiff_files(const std::filesystem::path& path);

struct TiffSeries {
  std::vector<std::filesystem::path> files;  ///< In the order of their numbers, so 9 comes before 10.
  std::string gap;                           ///< A warning, if the numbers skip.
};

/// Throws InputError if there are none, or if a folder holds more than one series.
TiffSeries list_tiff_files(const std::filesystem::path& path);

}  // namespace yoke::tomo
