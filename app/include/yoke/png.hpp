#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace yoke {

/// Writes grey levels, row by row from the top. Throws RunError.
void write_grey_png(const std::filesystem::path& path, int width, const std::vector<std::uint8_t>& pixels);
/// The same with red, green and blue for each pixel.
void write_colour_png(const std::filesystem::path& path, int width, const std::vector<std::uint8_t>& pixels);

}  // namespace yoke
