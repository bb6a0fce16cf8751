#pragma once

#include <filesystem>
#include <string>

namespace yoke {

/// What it takes to put a folder's files back as they were. It is kept on the disk, so that it outlasts a kill.
class UndoLog {
 public:
  explicit UndoLog(std::filesystem::path folder) : folder_(std::move(folder)), log_(folder_ / ".yoke-undo") {}

  bool exists() const;
  /// One of these comes before a file is first written. Each throws RunError.
  void note_new(const std::string& name) const;
  void move_aside(const std::string& name) const;
  /// A very large file gets no copy, since the disk may have no room for one.
  void copy_aside(const std::string& name) const;
  /// Before a file is renamed.
  void note_renamed(const std::string& name, const std::string& new_name) const;

  /// Both end the log.
  void undo() const;
  void discard() const;

 private:
  std::filesystem::path entry(const char* kind, const std::string& name) const;

  std::filesystem::path folder_;
  std::filesystem::path log_;
};

}  // namespace yoke
