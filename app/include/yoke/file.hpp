#pragma once

#include <filesystem>
#include <string>

namespace yoke {

/// The whole of an input file, decompressed if it is gzip, xz, bzip2 or zstd. Throws InputError.
std::string read_file(const std::filesystem::path& path);

/// Replaces a file in one step, so that no reader sees a part of it. Throws RunError.
void write_file(const std::filesystem::path& path, const std::string& contents);

}  // namespace yoke
