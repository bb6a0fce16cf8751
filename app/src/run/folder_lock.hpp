#pragma once

#include <memory>

#include "io/open_file.hpp"

namespace yoke {

/// Keeps other runs out of a folder. The system lets go of it when the process ends, however that comes about.
class FolderLock {
 public:
  /// Throws InputError if another run holds it.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path path_;
  std::unique_ptr<OpenFile> file_;
};

}  // namespace yoke
