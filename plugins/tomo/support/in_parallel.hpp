#pragma once

#include <cstdint>
#include <exception>

namespace yoke::tomo {

/// Calls `work(index)` on this rank's threads. If calls throw, it throws what the lowest index did.
template <class Work>
void in_parallel(std::int64_t count, const Work& work) {
  std::exception_ptr error;
  std::int64_t failed_at = count;
#pragma omp parallel for schedule(static) if (count > 1)
  for (std::int64_t index = 0; index < count; ++index) {
    try {
      work(index);
    } catch (...) {
#pragma omp critical(tomo_in_parallel)
      if (index < failed_at) failed_at = index, error = std::current_exception();
    }
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace yoke::tomo
