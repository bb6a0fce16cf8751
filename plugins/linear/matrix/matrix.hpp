#pragma once

#include "data/dataset.hpp"
#include "matrix/vector.hpp"

namespace yoke::linear {

/// Up to this many columns, the Newton stage may form its matrix and factor it.
inline constexpr int most_gram_columns = 2048;

/// Whether sparse rows get a second copy by columns. With it, sums down columns need no atomic adds.
enum class Transpose { Never, IfItFits, Repeatable };

/// A rank's rows X on the device. Sums down columns cover those rows alone.
class Matrix {
 public:
  virtual ~Matrix() = default;

  const RowsView& rows() const { return rows_; }
  void squared_norms(Vector out) const;

  /// out = X x
  virtual void multiply(Vector x, Vector out) const = 0;
  /// out = diag(scale) X x
  virtual void multiply_scaled(Vector scale, Vector x, Vector out) const = 0;

  /// Comes before the first sum down columns. Gives whether `gram` is possible.
  virtual bool prepare_columns(Transpose transpose) = 0;
  /// out = X' u
  virtual void multiply_transposed(Vector u, Vector out) const = 0;
  /// The diagonal of X' diag(scale) X.
  virtual void gram_diagonal(Vector scale, Vector out) const = 0;
  /// X' diag(scale) X by rows, of which the lower triangle is set.
  virtual std::vector<double> gram(Vector scale) = 0;

 protected:
  explicit Matrix(const Dataset& data);

  Arena memory_;
  RowsView rows_;
};

std::unique_ptr<Matrix> upload_dense(const Dataset& data);
std::unique_ptr<Matrix> upload_sparse(const Dataset& data);

}  // namespace yoke::linear
