#include "support/host_fft.hpp"

#include <algorithm>
#include <vector>

// GCC 12 warns of its own AVX-512 headers where Eigen inlines them.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <unsupported/Eigen/FFT>
#include <yoke/on_threads.hpp>

namespace yoke::tomo {
namespace {

/// Transforms `lines` neighbouring lines whose entries are `stride` apart.
template <class Real>
void transform_lines(std::complex<Real>* values, int lines, int length, std::int64_t stride, Direction direction) {
  using Transform = Eigen::FFT<Real>;
  thread_local Transform transform({}, Transform::Unscaled);
  std::vector<std::complex<Real>> gathered(static_cast<std::size_t>(lines + 1) * length);
  for (int k = 0; k < length; ++k) {
    for (int line = 0; line < lines; ++line) gathered[(line + 1) * length + k] = values[k * stride + line];
  }
  for (int line = 0; line < lines; ++line) {
    std::complex<Real>* const result = &gathered[line * length];
    direction == Direction::Forward ? transform.fwd(result, result + length, length)
                                    : transform.inv(result, result + length, length);
  }
  for (int k = 0; k < length; ++k) {
    for (int line = 0; line < lines; ++line) values[k * stride + line] = gathered[line * length + k];
  }
}

}  // namespace

int fast_fft_length(int least) {
  for (int length = std::max(4, (least + 3) / 4 * 4);; length += 4) {
    int rest = length;
    for (const int factor : {2, 3, 5}) {
      while (rest % factor == 0) rest /= factor;
    }
    if (rest == 1) return length;
  }
}

template <class Real>
void host_fft(std::complex<Real>* values, std::int64_t count, int height, int width, Direction direction) {
  on_threads(count * height, [&](std::int64_t row) { transform_lines(values + row * width, 1, width, 1, direction); });
  if (height == 1) return;
  constexpr int strip = 8;  // Columns that share cache lines.
  const int strips = (width + strip - 1) / strip;
  on_threads(count * strips, [&](std::int64_t index) {
    const int first = static_cast<int>(index % strips) * strip;
    transform_lines(values + index / strips * height * width + first, std::min(strip, width - first), height, width,
                    direction);
  });
}

template void host_fft(std::complex<float>*, std::int64_t, int, int, Direction);
template void host_fft(std::complex<double>*, std::int64_t, int, int, Direction);

}  // namespace yoke::tomo
