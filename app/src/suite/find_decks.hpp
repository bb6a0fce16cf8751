#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace yoke {

/// The files named, and the .yaml and .yml files below the folders named, each once. Throws InputError.
std::vector<std::filesystem::path> find_decks(const std::vector<std::string>& paths);

}  // namespace yoke
