#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "run/folder_lock.hpp"

namespace yoke {

/// What becomes of a run that the folder holds already.
enum class EarlierRun { Refuse, Overwrite, Restart };

/// The folder of one run. It never removes or replaces a file without --overwrite or --restart.
class OutputFolder {
 public:
  OutputFolder(std::filesystem::path path, EarlierRun earlier) : path_(std::move(path)), earlier_(earlier) {}

  /// Locks the folder, if it is there. Throws InputError if it holds a run that may not be replaced.
  void check();
  /// Makes the folder. To overwrite, it removes the files of the earlier run: those and no others. For a restart it
  /// gives their names.
  std::vector<std::string> open();
  /// Throws unless this run may write a file of that name.
  void claim(const std::string& name) const;

  const std::filesystem::path& path() const { return path_; }
  bool restarts() const { return earlier_ == EarlierRun::Restart; }

 private:
  bool holds(const std::string& name) const;

  std::filesystem::path path_;
  EarlierRun earlier_;
  std::shared_ptr<FolderLock> lock_;
};

}  // namespace yoke
