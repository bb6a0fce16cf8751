#pragma once

#include <exception>

namespace yoke {

/// Calls `work(index)` on this rank's host threads. If calls throw, it throws what the lowest index did.
template <class Index, class Work>
void on_threads(Index count, const Work& work) {
  std::exception_ptr error;
  Index failed_at = count;
#pragma omp parallel for schedule(dynamic, 1 + count / 1024) if (count > 1)
  for (Index index = 0; index < count; ++index) {
    try {
      work(index);
    } catch (...) {
#pragma omp critical(yoke_on_threads)
      if (index < failed_at) failed_at = index, error = std::current_exception();
    }
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace yoke
