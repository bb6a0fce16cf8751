#pragma once

#include <yoke/linear/array.hpp>

namespace yoke::linear {

/// Kokkos Kernels' sparse product: out = A x in mode "N", and A' x, by atomic adds, in mode "T".
void spmv(const char* mode, const RowsView& a, Vector x, Vector out);

}  // namespace yoke::linear
