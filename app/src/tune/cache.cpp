#include "tune/cache.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace yoke {

namespace fs = std::filesystem;

std::string digest(const std::string& bytes) { return fmt::format("{:016x}", std::hash<std::string>()(bytes)); }

fs::path Cache::default_folder() {
  for (const auto& [variable, below] :
       {std::pair{"YOKE_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "yoke"}, {"HOME", ".cache/yoke"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') return fs::path(folder) / below;
  }
  return {};
}

std::optional<std::string> Cache::find(const std::string& key) const {
  std::error_code ignored;
  if (folder_.empty() || !fs::is_regular_file(folder_ / digest(key), ignored)) return std::nullopt;
  std::ifstream file(folder_ / digest(key), std::ios::binary);
  std::string checksum;
  std::getline(file, checksum);
  std::ostringstream value;
  value << file.rdbuf();
  if (checksum != digest(key + value.str())) return std::nullopt;
  return value.str();
}

bool Cache::store(const std::string& key, const std::string& value) const {
  if (folder_.empty()) return false;
  std::error_code error;
  fs::create_directories(folder_, error);
  // Process numbers repeat across the nodes that share a home folder.
  const fs::path draft = folder_ / fmt::format("{}.{:08x}.part", digest(key), std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  file << digest(key + value) << '\n' << value;
  file.close();
  if (file) fs::rename(draft, folder_ / digest(key), error);
  const bool stored = file && !error;
  fs::remove(draft, error);
  return stored;
}

}  // namespace yoke
