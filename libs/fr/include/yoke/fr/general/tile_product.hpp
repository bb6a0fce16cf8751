#pragma once

#include <yoke/element/matrix.hpp>
#include <yoke/fr/kernels/team.hpp>

namespace yoke::fr {

using element::Matrix;

/// A matrix in pieces of 8 rows by 4 columns, padded with zeros. A piece is what a warp gives a tensor core.
template <class Real>
struct PiecewiseMatrix {
  const Real* entries;
  int rows;
  int columns;

  KOKKOS_FORCEINLINE_FUNCTION int pieces_across() const { return (columns + 3) / 4; }
  KOKKOS_FORCEINLINE_FUNCTION int pieces_down() const { return (rows + 7) / 8; }
  KOKKOS_FORCEINLINE_FUNCTION int place(int row, int column) const {
    return (row / 8 * pieces_across() + column / 4) * 32 + row % 8 * 4 + column % 4;
  }

  static std::vector<Real> arrange(const Matrix& matrix) {
    const PiecewiseMatrix shape{nullptr, matrix.rows, matrix.columns};
    std::vector<Real> arranged(32 * shape.pieces_across() * shape.pieces_down());
    for (int row = 0; row < matrix.rows; ++row) {
      for (int column = 0; column < matrix.columns; ++column)
        arranged[shape.place(row, column)] = static_cast<Real>(matrix(row, column));
    }
    return arranged;
  }
};

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
/// A warp takes a piece of the rows, and V pieces of 8 columns.
template <int V>
__device__ __forceinline__ void multiply_on_tensor_cores(const Team& team, const PiecewiseMatrix<double>& matrix,
                                                         const double* in, double* out, int width, int stride) {
  const int lane = team.team_rank() % 32;
  const int strips = (width + 8 * V - 1) / (8 * V);
  // Beyond a row lies another, which some warp may be writing. So the pieces end where the row does, and the lanes of
  // the first piece that fall before its start read column 0.
  const int overhang = -width & 7;
  for (int task = team.team_rank() / 32; task < matrix.pieces_down() * strips; task += team.team_size() / 32) {
    const int piece = task / strips;
    const int left = task % strips * 8 * V - overhang;
    const int first_shift = maximum(0, -(left + lane / 4));
    const double* entries = matrix.entries + piece * matrix.pieces_across() * 32 + lane;
    double sums[V][2] = {};
#pragma unroll 2
    for (int step = 0; step < matrix.pieces_across(); ++step) {
      const double entry = entries[32 * step];
      // The padding's zeros meet the last row again, since a row beyond it might not be finite.
      const double* from = in + minimum(4 * step + lane % 4, matrix.columns - 1) * stride + left + lane / 4;
      YOKE_UNROLL for (int k = 0; k < V; ++k) {
        if (left + 8 * k >= width) continue;
        asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+d"(sums[k][0]), "+d"(sums[k][1])
                     : "d"(entry), "d"(from[k == 0 ? first_shift : 8 * k]));
      }
    }
    const int row = 8 * piece + lane / 4;
    YOKE_UNROLL for (int k = 0; k < V; ++k) {
      const int column = left + 8 * k + 2 * (lane % 4);
      if (row >= matrix.rows || column >= width || (k == 0 && column < 0)) continue;
      out[row * stride + column] = sums[k][0];
      out[row * stride + column + 1] = sums[k][1];
    }
  }
}
#endif

/// out = matrix in, for a team's workspace of V variables of an even number of elements.
template <int V, class Real>
KOKKOS_FORCEINLINE_FUNCTION void multiply_tile(const Team& team, const PiecewiseMatrix<Real>& matrix, const Real* in,
                                               Real* out, int elements, int stride) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if constexpr (sizeof(Real) == sizeof(double)) {
    multiply_on_tensor_cores<V>(team, matrix, in, out, V * elements, stride);
  } else
#endif
  {
    for (int task = team.team_rank(); task < matrix.rows * elements; task += team.team_size()) {
      const int row = task / elements;
      Vector<Real, V> sum{};
      for (int k = 0; k < matrix.columns; ++k)
        sum += matrix.entries[matrix.place(row, k)] * gather<Real, V>(in + k * stride + task % elements, elements);
      scatter(sum, out + row * stride + task % elements, elements);
    }
  }
}

}  // namespace yoke::fr
