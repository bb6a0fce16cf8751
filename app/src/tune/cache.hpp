#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace yoke {

/// Values by key, a file each. A file is replaced in one step and carries a checksum, so runs may share the folder, and
/// one that is damaged, read-only or absent only loses what it would have saved.
class Cache {
 public:
  explicit Cache(std::filesystem::path folder) : folder_(std::move(folder)) {}
  /// YOKE_CACHE_DIR, or else `yoke` in the user's cache folder.
  static std::filesystem::path default_folder();

  std::optional<std::string> find(const std::string& key) const;
  /// Gives whether it could.
  bool store(const std::string& key, const std::string& value) const;
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

/// Sixteen hexadecimal digits.
std::string digest(const std::string& bytes);

}  // namespace yoke
