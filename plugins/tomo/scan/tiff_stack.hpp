#pragma once

#include <filesystem>
#include <memory>

#include "scan/stack.hpp"

namespace yoke::tomo {

/// All the pages of these files, in order. Throws InputError.
std::shared_ptr<const Stack> open_tiff_stack(const std::filesystem::path& shown_as,
                                             const std::vector<std::filesystem::path>& files);

}  // namespace yoke::tomo
