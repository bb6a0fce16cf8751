#include "allocations.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>

namespace yoke::bench {

double peak_device_bytes(const std::function<void()>& work) {
  namespace tools = Kokkos::Tools::Experimental;
  static double held = 0;
  static double peak = 0;
  held = peak = 0;
  tools::set_allocate_data_callback([](Kokkos_Profiling_SpaceHandle, const char*, const void*, std::uint64_t bytes) {
    peak = std::max(peak, held += static_cast<double>(bytes));
  });
  tools::set_deallocate_data_callback([](Kokkos_Profiling_SpaceHandle, const char*, const void*, std::uint64_t bytes) {
    held -= static_cast<double>(bytes);
  });
  work();
  tools::set_callbacks({});
  return peak;
}

}  // namespace yoke::bench
