#pragma once

#include <filesystem>

namespace yoke {

/// The folder that holds this Yoke's bin, lib and share, wherever it was moved to. A build folder is one too.
std::filesystem::path installation_prefix();

}  // namespace yoke
