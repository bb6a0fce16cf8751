#pragma once

#include <yoke/constant_matrix.hpp>

// The ways to apply a constant matrix that need no generated code.
namespace yoke {

/// For a host build: strips of columns that stay in vector registers.
template <class Real>
MatrixProduct<Real> host_product(const ConstantMatrix& matrix);

template <class Real>
MatrixProduct<Real> sparse_product(const ConstantMatrix& matrix);

template <class Real>
MatrixProduct<Real> dense_product(const ConstantMatrix& matrix);

}  // namespace yoke
