#pragma once

#include <yoke/device.hpp>

// Work on each entry of a vector.
namespace yoke::stepping {

using Vector = DeviceArray<double>;

template <class Work>
void for_each(const char* label, std::size_t count, const Work& work) {
  Kokkos::parallel_for(label, Range(execution_space(), 0, static_cast<std::int64_t>(count)), work);
}

/// On this rank.
template <class Term>
double sum_of(const char* label, std::size_t count, const Term& term) {
  double sum = 0;
  Kokkos::parallel_reduce(
      label, Range(execution_space(), 0, static_cast<std::int64_t>(count)),
      KOKKOS_LAMBDA(std::int64_t i, double& own) { own += term(i); }, sum);
  return sum;
}

/// out = x + factor y
inline void add_scaled(const Vector& out, const Vector& x, double factor, const Vector& y) {
  for_each(
      "steady::add", out.size(), KOKKOS_LAMBDA(std::int64_t i) { out[i] = x[i] + factor * y[i]; });
}

/// out = factor x
inline void assign_scaled(const Vector& out, double factor, const Vector& x) {
  for_each(
      "steady::scale", out.size(), KOKKOS_LAMBDA(std::int64_t i) { out[i] = factor * x[i]; });
}

}  // namespace yoke::stepping
