#pragma once

#include <cstddef>
#include <yoke/file.hpp>

namespace yoke {

/// `read_file`, refusing the file as soon as it passes `max_bytes`.
std::string read_file_up_to(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace yoke
