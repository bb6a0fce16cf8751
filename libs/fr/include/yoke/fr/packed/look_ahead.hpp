#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>
#include <yoke/host_device.hpp>

namespace yoke::fr {

/// Brings the next pack's data into the cache, a few lines at each step of the work on the present one. The processor's
/// own prefetching would start only when the data is needed.
class LookAhead {
 public:
  /// Forgets what is left. The lines that are then added are spread over as many steps as the last pack took.
  void restart() {
    runs_.clear();
    next_ = total_ = 0;
    last_steps_ = std::max<std::size_t>(1, steps_);
    steps_ = 0;
  }

  template <class T>
  void add(const T* first, std::size_t count) {
    runs_.push_back({reinterpret_cast<const char*>(first), reinterpret_cast<const char*>(first + count)});
    total_ += count * sizeof(T) / line_bytes + 1;
    in_a_step_ = total_ / last_steps_ + 1;
  }

  YOKE_INLINE void step() {
    ++steps_;
    for (std::size_t left = in_a_step_; left > 0 && next_ < runs_.size();) {
      Run& run = runs_[next_];
      const char* at = run.first;
      for (; left > 0 && at < run.end; --left, at += line_bytes) __builtin_prefetch(at, 0, 2);
      run.first = at;
      if (at >= run.end) ++next_;
    }
  }

 private:
  static constexpr std::size_t line_bytes = 64;

  struct Run {
    const char* first;
    const char* end;
  };
  std::vector<Run> runs_;
  std::size_t next_ = 0;
  std::size_t total_ = 0;
  std::size_t in_a_step_ = 0;
  std::size_t steps_ = 0;
  std::size_t last_steps_ = 1;
};

}  // namespace yoke::fr
