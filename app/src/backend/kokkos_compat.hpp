#pragma once

#include <Kokkos_Core.hpp>

// What Kokkos 3.4 spells differently from today's.
namespace yoke {

inline void initialize_kokkos(int device, int threads) {
#if KOKKOS_VERSION >= 30700
  Kokkos::initialize(
      Kokkos::InitializationSettings().set_device_id(device).set_num_threads(threads).set_disable_warnings(true));
#else
  Kokkos::initialize(Kokkos::InitArguments(threads, -1, device, true));
#endif
}

}  // namespace yoke
