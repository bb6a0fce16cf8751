#pragma once

#include <functional>

namespace yoke::bench {

/// The most that the work has allocated through Kokkos at any one time.
double peak_device_bytes(const std::function<void()>& work);

}  // namespace yoke::bench
