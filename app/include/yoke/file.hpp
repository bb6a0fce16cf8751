#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <yoke/error.hpp>

namespace yoke {

/// The whole of an input file, decompressed if it is gzip, xz, bzip2 or zstd. Throws InputError.
std::string read_file(const std::filesystem::path& path);

/// A large input file, of which threads and ranks read their own parts. A compressed file or a pipe has no parts, and
/// is held whole in memory. Throws InputError.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  std::size_t size() const { return size_; }
  /// Appends up to `bytes` from `offset` on to `text`. Many threads may call it at once.
  void append(std::size_t offset, std::size_t bytes, std::string& text) const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<std::FILE> plain_;
  std::string contents_;
  std::size_t size_ = 0;
};

/// Replaces a file in one step, so that no reader sees a part of it, and keeps its permissions. A link, a pipe or a
/// device such as /dev/null is written through. It returns once the file is on the disk. Throws RunError.
void write_file(const std::filesystem::path& path, const std::string& contents);

RunError write_error(const std::filesystem::path& path, const std::string& reason);

}  // namespace yoke
