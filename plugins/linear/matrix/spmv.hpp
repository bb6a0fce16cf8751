#pragma once

#include <yoke/linear/array.hpp>

namespace yoke::linear {

/// out = A x by Kokkos Kernels, for rows in double precision.
void spmv(const RowsView& a, Vector x, Vector out);

}  // namespace yoke::linear
