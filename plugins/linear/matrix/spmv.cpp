#include "matrix/spmv.hpp"

#include <yoke/kokkos_kernels.hpp>
// Kokkos Kernels 3.4 needs Kokkos to come first.
#include <KokkosSparse_spmv.hpp>

#include "matrix/vector.hpp"

namespace yoke::linear {

void spmv(const RowsView& a, Vector x, Vector out) {
  if (a.entries == 0) return fill(out, 0);
  using Device = DeviceArray<double>::device_type;
  using Csr = KokkosSparse::CrsMatrix<const double, const int, Device, Kokkos::MemoryUnmanaged, const std::int64_t>;
  const Csr matrix("linear::rows", static_cast<int>(a.rows), a.width, a.entries, Csr::values_type(a.values, a.entries),
                   Csr::row_map_type(a.starts, a.rows + 1), Csr::index_type(a.columns, a.entries));
  const DeviceArray<const double> input(x.data, x.size);
  const DeviceArray<double> output(out.data, out.size);
  KokkosSparse::spmv(YOKE_ON_QUEUE "N", 1.0, matrix, input, 0.0, output);
}

}  // namespace yoke::linear
