#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace yoke {

/// Writes grey levels, row by row from the top. Throws RunError.
void write_grey_png(const std::filesystem::path& path, int width, const std::vector<std::uint8_t>& pixels);

}  // namespace yoke
