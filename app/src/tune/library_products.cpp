#include <yoke/kokkos_kernels.hpp>
// Kokkos Kernels 3.4 needs Kokkos to come first.
#include <KokkosBlas3_gemm.hpp>
#include <KokkosSparse_spmv.hpp>

#include "tune/products.hpp"

namespace yoke {
namespace {

template <class T, class Layout>
using Table = Kokkos::View<T**, Layout, ExecutionSpace::device_type, Kokkos::MemoryUnmanaged>;

}  // namespace

template <class Real>
MatrixProduct<Real> sparse_product(const ConstantMatrix& matrix) {
  using Csr = KokkosSparse::CrsMatrix<Real, int, typename DeviceArray<Real>::device_type, void, int>;
  const CompressedRows<Real> rows(matrix);
  const ExecutionSpace& space = execution_space();
  const Csr csr("yoke::constant_matrix", matrix.rows, matrix.columns, static_cast<int>(rows.values.size()),
                to_device(space, "yoke::values", rows.values), to_device(space, "yoke::starts", rows.starts),
                to_device(space, "yoke::columns", rows.columns));
  return [csr](const Real* in, Real* out, std::int64_t width) {
    using In = Table<const Real, Kokkos::LayoutRight>;
    using Out = Table<Real, Kokkos::LayoutRight>;
    const In input(in, csr.numCols(), width);
    const Out output(out, csr.numRows(), width);
#if KOKKOS_VERSION < 30500
    // Here `spmv` compiles this for each of 64 cases, which takes minutes.
    KokkosSparse::Impl::spmv_alpha_beta_mv_no_transpose<Csr, In, Out, 1, 0, false>(1, csr, input, 0, output);
#else
    KokkosSparse::spmv(YOKE_ON_QUEUE "N", Real(1), csr, input, Real(0), output);
#endif
  };
}

template <class Real>
MatrixProduct<Real> dense_product(const ConstantMatrix& matrix) {
  const auto entries = to_device(execution_space(), "yoke::constant_matrix",
                                 std::vector<Real>(matrix.entries.begin(), matrix.entries.end()));
  // Stored by rows, each matrix is its own transpose stored by columns, which cuBLAS takes.
  return [entries, rows = matrix.rows, columns = matrix.columns](const Real* in, Real* out, std::int64_t width) {
    KokkosBlas::gemm(YOKE_ON_QUEUE "N", "N", Real(1), Table<const Real, Kokkos::LayoutLeft>(in, width, columns),
                     Table<const Real, Kokkos::LayoutLeft>(entries.data(), columns, rows), Real(0),
                     Table<Real, Kokkos::LayoutLeft>(out, width, rows));
  };
}

template MatrixProduct<double> sparse_product(const ConstantMatrix&);
template MatrixProduct<float> sparse_product(const ConstantMatrix&);
template MatrixProduct<double> dense_product(const ConstantMatrix&);
template MatrixProduct<float> dense_product(const ConstantMatrix&);

}  // namespace yoke
