#include "support/gpu_turn.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <yoke/memory.hpp>

#include "support/this_build.hpp"

namespace yoke::test {

// Without the lock a test is only slower, so a failure is no error.
GpuTurn::GpuTurn() {
  if (!is_gpu_build()) return;
  file_ = ::open(gpu_lock_file().c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  ::flock(file_, LOCK_EX);
}

GpuTurn::~GpuTurn() {
  if (file_ >= 0) ::close(file_);
}

}  // namespace yoke::test
