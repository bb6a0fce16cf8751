#pragma once

/// Marks a function that kernels call, in a header that files outside nvcc include too.
#ifdef __CUDACC__
#define YOKE_HOST_DEVICE __host__ __device__
#else
#define YOKE_HOST_DEVICE
#endif
