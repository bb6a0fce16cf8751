#include "tune/products.hpp"

namespace yoke {
namespace {

template <int Strip, class Real>
void multiply_strip(const CompressedRows<Real>& matrix, const Real* in, Real* out, std::int64_t width) {
  for (std::size_t row = 0; row + 1 < matrix.starts.size(); ++row, out += width) {
    Real sums[Strip] = {};
    for (int entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry) {
      const Real* from = in + matrix.columns[entry] * width;
      const Real value = matrix.values[entry];
#pragma omp simd
      for (int k = 0; k < Strip; ++k) sums[k] += value * from[k];
    }
    std::copy_n(sums, Strip, out);
  }
}

}  // namespace

template <class Real>
MatrixProduct<Real> host_product(const ConstantMatrix& matrix) {
  return [rows = CompressedRows<Real>(matrix)](const Real* in, Real* out, std::int64_t width) {
    constexpr int strip = 256 / sizeof(Real);
    if (width < strip) {
      for (std::int64_t column = 0; column < width; ++column) multiply_strip<1>(rows, in + column, out + column, width);
      return;
    }
    const std::int64_t strips = width / strip;
#pragma omp parallel for
    for (std::int64_t index = 0; index < strips; ++index)
      multiply_strip<strip>(rows, in + index * strip, out + index * strip, width);
    // The last strip overlaps the one before.
    if (width % strip != 0) multiply_strip<strip>(rows, in + width - strip, out + width - strip, width);
  };
}

template MatrixProduct<double> host_product(const ConstantMatrix&);
template MatrixProduct<float> host_product(const ConstantMatrix&);

}  // namespace yoke
