#include "run/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <yoke/error.hpp>

namespace yoke {

FolderLock::FolderLock(const std::filesystem::path& folder) : path_(folder / ".lock") {
  struct stat locked {};
  struct stat named {};
  // A run that ended just now has removed the file that was locked here.
  do {
    file_ = std::make_unique<OpenFile>(path_, O_WRONLY | O_CREAT);
    // A file system that has no locks must not stop the run.
    if (::flock(file_->descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw InputError({folder.string()}, "another run is using this folder",
                       "Wait until it ends, or choose another with --output.");
    }
  } while (::fstat(file_->descriptor(), &locked) == 0 &&
           (::stat(path_.c_str(), &named) != 0 || named.st_ino != locked.st_ino));
}

FolderLock::~FolderLock() {
  std::error_code ignored;
  // One with anything in it is not Yoke's.
  if (std::filesystem::is_empty(path_, ignored)) ::unlink(path_.c_str());
}

}  // namespace yoke
