#pragma once

#include <yoke/fr/system/vector.hpp>

// Jacobians of a system's pointwise functions, by differences. `Pde` is in double.
namespace yoke::fr {

/// As [row][column].
template <int Size>
using SquareMatrix = Vector<Vector<double, Size>, Size>;

/// The step of a finite difference, as a share of the variable's size.
inline constexpr double difference_step = 1e-6;

/// A size for each variable, in its own units. One that is 0, as momentum is at rest, takes that of its flux over the
/// wave speed, or of what a source will soon have `added`.
template <class Pde>
YOKE_HOST_DEVICE typename Pde::State sizes_at(const Pde& pde, const typename Pde::Local& at,
                                              const typename Pde::State& added) {
  const double speed = pde.max_wave_speed(at);
  typename Pde::State sizes;
  for (int v = 0; v < Pde::evolved; ++v) sizes[v] = maximum(maximum(abs(at.values[v]), abs(added[v])), 1e-100);
  for (int axis = 0; axis < Pde::dim && speed > 0; ++axis) {
    typename Pde::Direction normal{};
    normal[axis] = 1;
    const auto flux = pde.flux(at, normal);
    for (int v = 0; v < Pde::evolved; ++v) sizes[v] = maximum(sizes[v], abs(flux[v]) / speed);
  }
  return sizes;
}

/// The Jacobian of a function, with each variable measured in its size. `change_of(v, step)` is how the function
/// changes when variable v does by that step.
template <int Size, class ChangeOf>
YOKE_HOST_DEVICE SquareMatrix<Size> scaled_jacobian(const Vector<double, Size>& sizes, const ChangeOf& change_of) {
  SquareMatrix<Size> jacobian;
  YOKE_NO_UNROLL for (int column = 0; column < Size; ++column) {
    const Vector<double, Size> change = change_of(column, difference_step * sizes[column]);
    for (int row = 0; row < Size; ++row) jacobian[row][column] = change[row] / (difference_step * sizes[row]);
  }
  return jacobian;
}

/// By Gelfand's formula: the norm of the matrix to the power 2^k, to the power 2^-k. That falls towards the radius,
/// so it stops once it is `enough`.
template <int Size>
YOKE_HOST_DEVICE double spectral_radius(SquareMatrix<Size> matrix, double enough) {
  double bound = 1;
  YOKE_NO_UNROLL for (int squarings = 0; squarings <= 10; ++squarings) {
    double norm = 0;
    for (int row = 0; row < Size; ++row) {
      for (int column = 0; column < Size; ++column) norm += abs(matrix[row][column]);
    }
    double root = norm;
    for (int k = 0; k < squarings; ++k) root = sqrt(root);
    bound *= root;
    if (!(bound > enough)) break;
    for (int row = 0; row < Size; ++row) matrix[row] = matrix[row] / norm;
    SquareMatrix<Size> square{};
    for (int row = 0; row < Size; ++row) {
      for (int k = 0; k < Size; ++k) square[row] += matrix[row][k] * matrix[k];
    }
    matrix = square;
  }
  return bound;
}

/// Whether a wave runs against this normal, at over a tenth of the fastest speed s. The flux's Jacobian A then has an
/// eigenvalue below -s / 10, so that s - A has one above 1.1 s.
template <class Pde>
YOKE_HOST_DEVICE bool has_incoming_wave(const Pde& pde, const typename Pde::Values& values,
                                        const typename Pde::Direction& normal) {
  const auto at = pde.local(values);
  const double speed = pde.max_wave_speed(at);
  if (!(speed > 0)) return false;
  const auto matrix = scaled_jacobian(sizes_at(pde, at, {}), [&](int variable, double step) {
    typename Pde::Values change{};
    change[variable] = step;
    return speed * Pde::state_of(change) -
           (pde.flux(pde.local(values + change), normal) - pde.flux(at, normal) + pde.product(at, change, normal));
  });
  return spectral_radius(matrix, 1.1 * speed) > 1.1 * speed;
}

}  // namespace yoke::fr
