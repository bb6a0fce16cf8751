#include "io/open_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <yoke/file.hpp>

namespace yoke {

OpenFile::OpenFile(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

OpenFile::~OpenFile() { ::close(descriptor_); }

void OpenFile::fail() const { throw write_error(path_, std::strerror(errno)); }

void OpenFile::reserve(std::uint64_t bytes) const {
  while (::fallocate(descriptor_, 0, 0, static_cast<off_t>(bytes)) != 0 && errno != EOPNOTSUPP) {
    if (errno != EINTR) fail();
  }
}

void OpenFile::write_at(std::uint64_t offset, const void* data, std::size_t bytes) const {
  for (std::size_t done = 0; done < bytes;) {
    const auto count =
        ::pwrite(descriptor_, static_cast<const char*>(data) + done, bytes - done, static_cast<off_t>(offset + done));
    if (count <= 0) fail();
    done += count;
  }
}

void OpenFile::sync() const {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void publish_draft(const std::filesystem::path& path) {
  if (std::rename(draft_of(path).c_str(), path.c_str()) != 0) throw write_error(path, std::strerror(errno));
}

}  // namespace yoke
