// Prints the bytes a second, read plus written, of a plain copy in device memory: the ceiling for any kernel.
#include <cstdio>

#include "bench.hpp"
#include "timing.hpp"

void yoke::bench::run(const Backend& /*backend*/) {
  constexpr std::size_t entries = std::size_t{1} << 27;
  const ExecutionSpace& space = execution_space();
  const DeviceArray<double> from("bench::from", entries);
  const DeviceArray<double> to("bench::to", entries);
  Kokkos::deep_copy(space, from, M_PI);
  const double seconds = median_seconds(9, [&] { Kokkos::deep_copy(space, to, from); });
  std::printf("%.4g\n", 2.0 * entries * sizeof(double) / seconds);
}
