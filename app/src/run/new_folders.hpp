#pragma once

#include <filesystem>
#include <vector>
#include <yoke/error.hpp>

namespace yoke {

/// Makes a folder, with its parents. At its end it removes those of them that it made and that are still empty.
class NewFolders {
 public:
  explicit NewFolders(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::path next = path; !next.empty() && !fs::exists(next, error) && !error; next = next.parent_path())
      made_.push_back(next);
    if (fs::exists(path, error) && !fs::is_directory(path, error))
      throw InputError({path.string()}, "this is not a folder", "Choose another name with --output.");
    fs::create_directories(path, error);
    if (error)
      throw RunError("cannot make the folder " + path.string() + ": " + error.message(),
                     "Choose another with --output.");
  }
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;

  ~NewFolders() {
    std::error_code not_empty;
    for (const std::filesystem::path& path : made_) std::filesystem::remove(path, not_empty);
  }

 private:
  std::vector<std::filesystem::path> made_;
};

}  // namespace yoke
