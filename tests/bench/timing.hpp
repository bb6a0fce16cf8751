#pragma once

#include <algorithm>
#include <yoke/device.hpp>

namespace yoke::bench {

/// The median time of some work with what it queues, after one run to warm up.
template <class Work>
double median_seconds(int repeats, const Work& work) {
  std::vector<double> seconds;
  for (int run = 0; run <= repeats; ++run) {
    execution_space().fence();
    const Kokkos::Timer timer;
    work();
    execution_space().fence();
    if (run > 0) seconds.push_back(timer.seconds());
  }
  std::sort(seconds.begin(), seconds.end());
  return seconds[seconds.size() / 2];
}

}  // namespace yoke::bench
