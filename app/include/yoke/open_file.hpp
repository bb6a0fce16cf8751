#pragma once

#include <cstdint>
#include <filesystem>

namespace yoke {

/// A file or folder that is open to be written or synced. Every failure is a RunError that names it.
class OpenFile {
 public:
  /// Messages give `shown_as`, if that is not empty: the real name of a draft.
  OpenFile(const std::filesystem::path& path, int flags, const std::filesystem::path& shown_as = {});
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  /// Takes the room for the first bytes, on a file system that can.
  void reserve(std::uint64_t bytes) const;
  void write_at(std::uint64_t offset, const void* data, std::size_t bytes) const;
  /// Returns once what was written is on the disk.
  void sync() const;
  /// Lets the disk start on what was written, so that a later `sync` has less to wait for.
  void start_sync() const;
  /// NFS may report a failed write only here, so a writer must call it.
  void close();
  int descriptor() const { return descriptor_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace yoke
