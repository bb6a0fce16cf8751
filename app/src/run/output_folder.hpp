#pragma once

#include <filesystem>
#include <string>

namespace yoke {

/// The folder of one run. It never removes or replaces a file without --overwrite.
class OutputFolder {
 public:
  OutputFolder(std::filesystem::path path, bool overwrite) : path_(std::move(path)), overwrite_(overwrite) {}

  /// Throws InputError if the folder holds a run that may not be replaced.
  void check() const;
  /// Makes the folder, and removes the files of an earlier run: those and no others.
  void open() const;
  /// Throws unless this run may write a file of that name.
  void claim(const std::string& name) const;

  const std::filesystem::path& path() const { return path_; }

 private:
  bool holds(const std::string& name) const;

  std::filesystem::path path_;
  bool overwrite_;
};

}  // namespace yoke
