#pragma once

/// YOKE_HOST_DEVICE marks a function that kernels call, in a header that files outside nvcc include too. YOKE_INLINE
/// does the same and forces inlining, which keeps a function's small arrays in a GPU's registers.
#ifdef __CUDACC__
#define YOKE_HOST_DEVICE __host__ __device__
#define YOKE_INLINE __host__ __device__ __forceinline__
#else
#define YOKE_HOST_DEVICE
#define YOKE_INLINE inline __attribute__((always_inline))
#endif

/// Either goes before a loop. A small array stays in a GPU's registers only while every index into it is known at
/// compile time.
#ifdef __CUDA_ARCH__
#define YOKE_UNROLL _Pragma("unroll")
#define YOKE_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define YOKE_UNROLL
#define YOKE_NO_UNROLL
#else
#define YOKE_UNROLL _Pragma("GCC unroll 16")
#define YOKE_NO_UNROLL _Pragma("GCC unroll 1")
#endif
