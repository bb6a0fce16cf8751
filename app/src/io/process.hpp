#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace yoke {

/// Runs a program without a shell and waits for it. Gives its exit status, or 128 plus the signal that ended it.
/// If this process has caught a signal to stop, it stops the program too.
int run_process(const std::vector<std::string>& arguments, const std::filesystem::path& output,
                const std::filesystem::path& errors);

/// A fresh folder, removed with all that it holds when this object ends.
class TemporaryFolder {
 public:
  /// In the system's folder for them, or hidden in `parent`.
  explicit TemporaryFolder(const std::filesystem::path& parent = {});
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace yoke
