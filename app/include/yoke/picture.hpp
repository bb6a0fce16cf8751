#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace yoke {

/// Writes values, row by row from the top, above a colour bar with their range and the time. NaN is left blank. The
/// range is that of the values unless it is given; one that is even about 0 gets colours that part there.
void write_picture(const std::filesystem::path& path, int width, const std::vector<double>& values,
                   std::optional<std::pair<double, double>> range, double time);

}  // namespace yoke
