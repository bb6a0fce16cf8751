#pragma once

#include <complex>
#include <cstdint>

namespace yoke::tomo {

/// The sign of the exponent. Neither direction divides by the length.
enum class Direction { Forward = -1, Backward = 1 };

/// The smallest multiple of 4 from `least` on that has no prime factor but 2, 3 and 5.
int fast_fft_length(int least);

/// Transforms `count` arrays of `height` x `width` in place, on this rank's threads.
template <class Real>
void host_fft(std::complex<Real>* values, std::int64_t count, int height, int width, Direction direction);

}  // namespace yoke::tomo
