#pragma once

#include <yoke/device.hpp>

/// Put this before the arguments of a call to Kokkos Kernels, to keep it in order with Yoke's kernels:
/// `KokkosBlas::gemm(YOKE_ON_QUEUE "N", "N", ...)`. Before 4.2 the calls take no execution space, and run on the
/// default stream, which is in order already.
#if KOKKOS_VERSION >= 40200
#define YOKE_ON_QUEUE yoke::execution_space(),
#else
#define YOKE_ON_QUEUE
#endif
