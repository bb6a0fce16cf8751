#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>
#include <yoke/context.hpp>

namespace yoke {

/// A small matrix in host memory, by rows.
struct ConstantMatrix {
  int rows = 0;
  int columns = 0;
  std::vector<double> entries;

  ConstantMatrix() = default;
  ConstantMatrix(int row_count, int column_count)
      : rows(row_count), columns(column_count), entries(static_cast<std::size_t>(row_count) * column_count) {}

  double& operator()(int row, int column) { return entries[static_cast<std::size_t>(row) * columns + column]; }
  double operator()(int row, int column) const { return entries[static_cast<std::size_t>(row) * columns + column]; }
  std::int64_t non_zeros() const {
    return std::count_if(entries.begin(), entries.end(), [](double entry) { return entry != 0; });
  }
};

/// A matrix's non-zeros.
template <class Real>
struct CompressedRows {
  std::vector<int> starts = {0};
  std::vector<int> columns;
  std::vector<Real> values;

  explicit CompressedRows(const ConstantMatrix& matrix) {
    for (int row = 0; row < matrix.rows; ++row) {
      for (int column = 0; column < matrix.columns; ++column) {
        if (matrix(row, column) == 0) continue;
        columns.push_back(column);
        values.push_back(static_cast<Real>(matrix(row, column)));
      }
      starts.push_back(static_cast<int>(columns.size()));
    }
  }
};

/// Queues `out = matrix in` on `execution_space()`. Both are stored by rows of `width` numbers, and must not overlap.
template <class Real>
using MatrixProduct = std::function<void(const Real* in, Real* out, std::int64_t width)>;

struct NamedMatrix {
  std::string name;
  const ConstantMatrix& matrix;
};

/// For each matrix, the fastest right way to apply it to about `width` columns: a kernel generated for its non-zeros,
/// or Kokkos Kernels' sparse or dense product. The deck's `gimmik-max-nnz` can decide for or against the first. The
/// kernels of one call are compiled side by side.
template <class Real>
std::vector<MatrixProduct<Real>> make_products(const Backend& backend, const std::vector<NamedMatrix>& matrices,
                                               std::int64_t width);

}  // namespace yoke
