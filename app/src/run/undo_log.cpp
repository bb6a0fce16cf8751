#include "run/undo_log.hpp"

#include <fcntl.h>

#include <vector>
#include <yoke/file.hpp>

#include "io/open_file.hpp"

namespace yoke {

namespace fs = std::filesystem;

bool UndoLog::exists() const {
  std::error_code ignored;
  return fs::is_directory(log_, ignored);
}

fs::path UndoLog::entry(const char* kind, const std::string& name) const {
  std::error_code error;
  fs::create_directories(log_ / kind, error);
  if (error) throw write_error(folder_ / name, error.message());
  return log_ / kind / name;
}

void UndoLog::note_new(const std::string& name) const {
  OpenFile(entry("new", name), O_WRONLY | O_CREAT, folder_ / name).close();
}

void UndoLog::move_aside(const std::string& name) const {
  std::error_code error;
  fs::rename(folder_ / name, entry("old", name), error);
  if (error) throw write_error(folder_ / name, error.message());
}

void UndoLog::copy_aside(const std::string& name) const {
  constexpr std::uintmax_t max_bytes = std::uintmax_t{64} << 20;
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(folder_ / name, error)) ||
      fs::file_size(folder_ / name, error) > max_bytes)
    return;
  // A copy counts only once it is whole.
  fs::copy_file(folder_ / name, entry("copying", name), error);
  if (!error) fs::rename(entry("copying", name), entry("old", name), error);
  if (error) throw write_error(folder_ / name, error.message());
}

void UndoLog::note_renamed(const std::string& name, const std::string& new_name) const {
  write_file(entry("renamed", name), new_name);
}

void UndoLog::undo() const {
  std::error_code error;
  const auto entries = [&](const char* kind) {
    return std::vector<fs::path>(fs::directory_iterator(log_ / kind, error), fs::directory_iterator());
  };
  for (const fs::path& note : entries("renamed"))
    fs::rename(folder_ / read_file(note), folder_ / note.filename(), error);
  for (const fs::path& marker : entries("new")) {
    fs::remove(folder_ / marker.filename(), error);
    fs::remove(draft_of(folder_ / marker.filename()), error);
  }
  for (const fs::path& kept : entries("old")) {
    fs::remove(draft_of(folder_ / kept.filename()), error);
    fs::rename(kept, folder_ / kept.filename(), error);
    if (error) throw write_error(folder_ / kept.filename(), error.message());
  }
  discard();
}

void UndoLog::discard() const {
  std::error_code ignored;
  // Once it has another name it is no log, however little of it is then removed.
  fs::remove_all(draft_of(log_), ignored);
  fs::rename(log_, draft_of(log_), ignored);
  fs::remove_all(draft_of(log_), ignored);
}

}  // namespace yoke
