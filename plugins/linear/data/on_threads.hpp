#pragma once

#include <cstddef>
#include <exception>

namespace yoke::linear {

/// Calls `work(index)` for each index, on all host threads, and passes on an exception.
template <class Work>
void on_threads(std::size_t count, const Work& work) {
  std::exception_ptr error;
#pragma omp parallel for schedule(dynamic) if (count > 1)
  for (std::size_t index = 0; index < count; ++index) {
    try {
      work(index);
    } catch (...) {
#pragma omp critical(yoke_linear_on_threads)
      error = std::current_exception();
    }
  }
  if (error) std::rethrow_exception(error);
}

}  // namespace yoke::linear
