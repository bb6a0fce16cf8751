#include "io/open_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>
#include <yoke/file.hpp>

namespace yoke {

OpenFile::OpenFile(const std::filesystem::path& path, int flags, const std::filesystem::path& shown_as)
    : path_(shown_as.empty() ? path : shown_as), descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void OpenFile::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail();
}

void OpenFile::fail() const { throw write_error(path_, std::strerror(errno)); }

void OpenFile::reserve(std::uint64_t bytes) const {
  while (::fallocate(descriptor_, 0, 0, static_cast<off_t>(bytes)) != 0 && errno != EOPNOTSUPP) {
    if (errno != EINTR) fail();
  }
}

void OpenFile::write_at(std::uint64_t offset, const void* data, std::size_t bytes) const {
  for (std::size_t done = 0; done < bytes;) {
    const char* next = static_cast<const char*>(data) + done;
    auto count = ::pwrite(descriptor_, next, bytes - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno == ESPIPE) count = ::write(descriptor_, next, bytes - done);
    if (count <= 0) fail();
    done += count;
  }
}

void OpenFile::sync() const {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void OpenFile::start_sync() const { ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat earlier {};
  if (::stat(from.c_str(), &earlier) != 0) return;
  // Only root may give a file away, and anyone may keep its group.
  [[maybe_unused]] const bool owned =
      ::chown(to.c_str(), earlier.st_uid, earlier.st_gid) == 0 || ::chown(to.c_str(), -1, earlier.st_gid) == 0;
  ::chmod(to.c_str(), earlier.st_mode & 07777);
}

void publish_draft(const std::filesystem::path& path) {
  copy_permissions(path, draft_of(path));
  if (std::rename(draft_of(path).c_str(), path.c_str()) != 0) throw write_error(path, std::strerror(errno));
}

}  // namespace yoke
