#pragma once

#include <Kokkos_Complex.hpp>
#include <yoke/launch.hpp>

#include "plan/sizes.hpp"

namespace yoke::tomo {

template <class Real>
using Complex = Kokkos::complex<Real>;

/// One value for each slice of a group, which a GPU loads in one instruction.
template <class Real>
struct alignas(slices_in_group * sizeof(Real)) Quad {
  Real of[slices_in_group];

  KOKKOS_FORCEINLINE_FUNCTION void add(Real weight, const Quad& other) {
    for (int k = 0; k < slices_in_group; ++k) of[k] += weight * other.of[k];
  }
  /// Slices 2 `pair` and 2 `pair` + 1, as one complex number.
  KOKKOS_FORCEINLINE_FUNCTION Complex<Real> pair(int pair) const { return {of[2 * pair], of[2 * pair + 1]}; }
  KOKKOS_FORCEINLINE_FUNCTION static Quad from_pairs(const Complex<Real>& first, const Complex<Real>& second) {
    return {{first.real(), first.imag(), second.real(), second.imag()}};
  }
};

/// Some projections, laid out [projection][row][column].
template <class Real>
struct Projections {
  Real* values;
  int count;
  int rows;
  int columns;

  KOKKOS_FUNCTION int lines() const { return count * rows; }
  KOKKOS_FUNCTION Real* line(int index) const { return values + std::int64_t{index} * columns; }
};

template <class T>
DeviceArray<T> allocate(const char* label, std::int64_t count) {
  return DeviceArray<T>(Kokkos::view_alloc(Kokkos::WithoutInitializing, std::string(label)), count);
}

template <class Real>
DeviceArray<Real> table_on_device(const char* label, const std::vector<double>& values) {
  return to_device(execution_space(), label, std::vector<Real>(values.begin(), values.end()));
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T clamped(T value, T least, T most) {
  return value < least ? least : value > most ? most : value;
}

/// The remainder that is not negative, of an index from `-length` on.
KOKKOS_FORCEINLINE_FUNCTION int wrapped(int index, int length) { return (index + length) % length; }

/// Calls `body(column, line)`.
template <class Body>
void for_each_entry(const char* label, int columns, int lines, const Body& body) {
  launch_2d(label, execution_space(), columns, lines, {128, 2}, body);
}

/// Calls `body(column, row)` for an image whose neighbours in both directions read the same memory, and whose rows
/// differ in cost.
template <class Body>
void for_each_pixel(const char* label, int columns, int rows, const Body& body) {
  if constexpr (on_gpu) {
    launch_2d(label, execution_space(), columns, rows, {16, 16}, body);
  } else {
    using Rows = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::Schedule<Kokkos::Dynamic>>;
    Kokkos::parallel_for(label, Rows(0, rows), [&](int row) {
      for (int column = 0; column < columns; ++column) body(column, row);
    });
  }
}

}  // namespace yoke::tomo
