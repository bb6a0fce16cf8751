#include "plan/filter.hpp"

#include <algorithm>
#include <cmath>

#include "support/host_fft.hpp"

namespace yoke::tomo {
namespace {

/// Ramachandran and Lakshminarayanan (1971).
double ramp(double n) { return n == 0 ? 0.25 : std::fmod(n, 2) == 0 ? 0 : -1 / (M_PI * M_PI * n * n); }
/// Shepp and Logan (1974).
double shepp_logan(double n) { return 2 / (M_PI * M_PI * (1 - 4 * n * n)); }
/// Hann's window in frequency is this mean of three in space.
double hann(double n) { return (ramp(n - 1) + 2 * ramp(n) + ramp(n + 1)) / 4; }

}  // namespace

std::vector<double> filter_spectrum(const std::string& filter, int length) {
  const auto response = filter == "ramp" ? ramp : filter == "hann" ? hann : shepp_logan;
  std::vector<std::complex<double>> taps(length);
  for (int k = 0; k < length; ++k) taps[k] = response(std::min(k, length - k));
  host_fft(taps.data(), 1, 1, length, Direction::Forward);
  std::vector<double> spectrum(length);
  std::transform(taps.begin(), taps.end(), spectrum.begin(), [&](auto value) { return value.real() / length; });
  return spectrum;
}

}  // namespace yoke::tomo
