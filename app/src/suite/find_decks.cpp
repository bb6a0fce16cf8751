#include "suite/find_decks.hpp"

#include <set>
#include <yoke/error.hpp>

namespace yoke {
namespace {

namespace fs = std::filesystem;

/// A project keeps other YAML too: its CI's in hidden folders, and CMake's in build folders.
bool cannot_hold_decks(const fs::path& path) {
  std::error_code ignored;
  return path.filename().string()[0] == '.' || fs::exists(path / "CMakeCache.txt", ignored);
}

std::set<fs::path> decks_below(const fs::path& folder) {
  std::set<fs::path> decks;
  try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      const fs::path& path = entry->path();
      if (cannot_hold_decks(path)) {
        entry.disable_recursion_pending();
      } else if ((path.extension() == ".yaml" || path.extension() == ".yml") && !entry->is_directory()) {
        decks.insert(path);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError({folder.string()}, "this folder cannot be searched: " + error.code().message(),
                     "Check the permissions of all that is in it.");
  }
  return decks;
}

}  // namespace

std::vector<fs::path> find_decks(const std::vector<std::string>& paths) {
  std::vector<fs::path> decks;
  std::set<fs::path> seen;
  for (const fs::path path : paths) {
    std::error_code ignored;
    if (!fs::exists(path, ignored)) throw InputError({path}, "there is no such deck or folder", "Check the path.");
    for (const fs::path& deck : fs::is_directory(path) ? decks_below(path) : std::set{path}) {
      if (seen.insert(fs::absolute(deck).lexically_normal()).second) decks.push_back(deck);
    }
  }
  return decks;
}

}  // namespace yoke
