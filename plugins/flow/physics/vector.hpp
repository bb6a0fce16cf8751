#pragma once

#include <Kokkos_Macros.hpp>
#include <cmath>

// A small array stays in a GPU's registers only while every index into it is known at compile time.
#ifdef __CUDA_ARCH__
#define YOKE_UNROLL _Pragma("unroll")
#else
#define YOKE_UNROLL
#endif

namespace yoke::flow {

template <class T, int Size>
struct Vector {
  T entries[Size];

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](int i) { return entries[i]; }
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](int i) const { return entries[i]; }

  KOKKOS_FORCEINLINE_FUNCTION Vector& operator+=(const Vector& other) {
    YOKE_UNROLL for (int i = 0; i < Size; ++i) entries[i] += other[i];
    return *this;
  }
  KOKKOS_FORCEINLINE_FUNCTION friend Vector operator+(Vector a, const Vector& b) { return a += b; }
  KOKKOS_FORCEINLINE_FUNCTION friend Vector operator-(Vector a, const Vector& b) {
    YOKE_UNROLL for (int i = 0; i < Size; ++i) a[i] -= b[i];
    return a;
  }
  KOKKOS_FORCEINLINE_FUNCTION friend Vector operator*(T scale, Vector a) {
    YOKE_UNROLL for (int i = 0; i < Size; ++i) a[i] *= scale;
    return a;
  }
};

template <class T, int Size>
KOKKOS_FORCEINLINE_FUNCTION T dot(const Vector<T, Size>& a, const Vector<T, Size>& b) {
  T sum = a[0] * b[0];
  YOKE_UNROLL for (int i = 1; i < Size; ++i) sum += a[i] * b[i];
  return sum;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T smaller(T a, T b) {
  return a < b ? a : b;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T larger(T a, T b) {
  return a > b ? a : b;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T inverse_sqrt(T value) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) == sizeof(double)) return rsqrt(value);
#endif
  return 1 / std::sqrt(value);
}

/// Reads a vector whose entries lie `stride` apart.
template <class T, int Size, class Stored>
KOKKOS_FORCEINLINE_FUNCTION Vector<T, Size> gather(const Stored* first, int stride) {
  Vector<T, Size> vector;
  YOKE_UNROLL for (int i = 0, at = 0; i < Size; ++i, at += stride) vector[i] = static_cast<T>(first[at]);
  return vector;
}

template <class T, int Size, class Stored>
KOKKOS_FORCEINLINE_FUNCTION void scatter(const Vector<T, Size>& vector, Stored* first, int stride) {
  YOKE_UNROLL for (int i = 0, at = 0; i < Size; ++i, at += stride) first[at] = static_cast<Stored>(vector[i]);
}

}  // namespace yoke::flow
