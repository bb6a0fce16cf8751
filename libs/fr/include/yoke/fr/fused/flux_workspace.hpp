#pragma once

#include <yoke/fr/fused/tile.hpp>

namespace yoke::fr {

/// Whether a team's 48 KB hold the solution and the ends of the lines of so many elements, besides their fluxes.
template <class Real>
constexpr bool holds_copies(int dim, int n, int elements, int variables) {
  return sizeof(Real) * variables * elements * ((dim + 1) * power(n, dim) + 2 * dim * power(n, dim - 1)) <= 45000;
}

/// The shared memory of one team of the flux kernel.
template <class Real, int Dim, class Tile>
struct FluxWorkspace {
  static constexpr int variables = Tile::variables;

  /// A large element, such as a hex of order 6 for Navier-Stokes, leaves the solution and the ends of its lines where
  /// they are, in global memory.
  static constexpr bool lean = on_gpu && !holds_copies<Real>(Dim, Tile::line_points, Tile::elements, variables);
  static_assert(!lean || Tile::elements == 1);

  /// For each axis, in turn: the derivative along it, the flux across it, and that flux's derivative.
  Real by_axis[Dim][variables][Tile::points];
  Real solution[variables][lean ? 1 : Tile::points];
  /// A copy of the trace at each end of each line.
  Real ends[2][variables][lean ? 1 : Tile::lines];
  Real affine_metric[Tile::elements][Metric<Real, Dim>::size];
  Real blending[Tile::elements][Dim];  ///< From the two neighbours along each axis.
  Link own[Tile::elements][2 * Dim];
  int curved[Tile::elements];
  int sponge[Tile::elements];

  /// `by_axis`, with its axes and variables counted together.
  KOKKOS_FORCEINLINE_FUNCTION Real* by_field(int field) {
    return reinterpret_cast<Real*>(by_axis) + field * Tile::points;
  }
};

}  // namespace yoke::fr
